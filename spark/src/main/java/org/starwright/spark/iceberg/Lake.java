package org.starwright.spark.iceberg;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.iceberg.BaseTransaction;
import org.apache.iceberg.CatalogUtil;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.catalog.Catalog;
import org.apache.iceberg.catalog.Namespace;
import org.apache.iceberg.catalog.SupportsNamespaces;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.hadoop.HadoopCatalog;
import org.jspecify.annotations.Nullable;
import org.starwright.engine.TableName;

/** Where a warehouse is: its Iceberg catalog, the names of its tables there, and a folder for work in progress. */
public final class Lake implements AutoCloseable {
    private static final Pattern UNSAFE = Pattern.compile("[^a-z0-9_]");

    private final Catalog catalog;
    private final @Nullable String namespace;
    private final Configuration hadoop;
    private final Path work;

    /** The properties must name a {@code warehouse}. */
    public Lake(String name, Map<String, String> properties, @Nullable String namespace, Configuration hadoop) {
        this.catalog = CatalogUtil.buildIcebergCatalog(name, properties, hadoop);
        this.namespace = namespace;
        this.hadoop = hadoop;
        this.work = new Path(
                Objects.requireNonNull(properties.get("warehouse")), namespace == null ? "_work" : namespace + "_work");
    }

    Catalog catalog() {
        return catalog;
    }

    public Configuration hadoop() {
        return hadoop;
    }

    private Namespace namespace(String schema) {
        if (namespace == null) {
            return Namespace.of(schema.isEmpty() ? "main" : schema);
        }
        return Namespace.of(schema.isEmpty() || schema.startsWith("_") ? namespace + schema : namespace + "_" + schema);
    }

    /** Catalogs and file systems take few characters in a name. */
    TableIdentifier identifier(TableName table) {
        return TableIdentifier.of(
                namespace(table.schema()),
                UNSAFE.matcher(table.name())
                        .replaceAll(found -> found.group().equals(":")
                                ? "__"
                                : "_x" + Integer.toHexString(found.group().codePointAt(0)) + "_"));
    }

    Table load(TableName table) {
        return catalog.loadTable(identifier(table));
    }

    Optional<Table> find(TableName table) {
        try {
            return Optional.of(load(table));
        } catch (org.apache.iceberg.exceptions.NoSuchTableException absent) {
            return Optional.empty();
        }
    }

    /** The tables in the users' namespace, whoever made them. */
    List<TableIdentifier> usersTables() {
        return catalog instanceof SupportsNamespaces spaces && !spaces.namespaceExists(namespace(""))
                ? List.of()
                : catalog.listTables(namespace(""));
    }

    /** Starts to describe a table. Nothing is in the catalog before a transaction commits it. */
    Catalog.TableBuilder build(TableName table, Schema schema) {
        Namespace space = namespace(table.schema());
        if (!(catalog instanceof HadoopCatalog)
                && catalog instanceof SupportsNamespaces spaces
                && !spaces.namespaceExists(space)) {
            spaces.createNamespace(space);
        }
        return catalog.buildTable(identifier(table), schema)
                .withProperty(TableProperties.METADATA_DELETE_AFTER_COMMIT_ENABLED, "true")
                .withProperty(TableProperties.METADATA_PREVIOUS_VERSIONS_MAX, "20");
    }

    /** Commits just what a transaction holds. Iceberg itself would lay it over whatever has been committed meanwhile. */
    static void commitIfUnchanged(BaseTransaction transaction, @Nullable TableMetadata base) {
        transaction.underlyingOps().commit(base, transaction.currentMetadata());
    }

    /** A folder, not yet made, for the work of a command that began at this version of the warehouse. */
    Path newWorkFolder(long version) {
        return workFolder("starwright-" + version + "-" + UUID.randomUUID());
    }

    Path workFolder(String name) {
        return new Path(work, name);
    }

    /** The work folders of the commands that began before this version. */
    List<Path> workFoldersBefore(long version) {
        return children(work).stream()
                .filter(folder -> folder.getName().matches("starwright-\\d+-.*")
                        && Long.parseLong(folder.getName().split("-", -1)[1]) < version)
                .toList();
    }

    public List<Path> children(Path folder) {
        return onFiles(files -> files.exists(folder)
                ? Stream.of(files.listStatus(folder)).map(FileStatus::getPath).toList()
                : List.of());
    }

    public void delete(Path folder) {
        onFiles(files -> files.delete(folder, true));
    }

    public <T> T onFiles(FileAction<T> action) {
        try {
            return action.on(work.getFileSystem(hadoop));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Something done in the warehouse's file system. */
    public interface FileAction<T> {
        T on(FileSystem files) throws IOException;
    }

    @Override
    public void close() {
        if (catalog instanceof java.io.Closeable open) {
            try {
                open.close();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }
}
