package org.starwright.spark.iceberg;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.apache.hadoop.fs.Path;
import org.apache.iceberg.BaseTransaction;
import org.apache.iceberg.LocationProviders;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableMetadataParser;
import org.apache.iceberg.TableOperations;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.LocationProvider;

/**
 * A table that the catalog does not know yet. A branch cannot stage a new table or new columns, since all branches share
 * those. Its metadata is in the run's work folder, and its data files are where they will stay.
 */
final class StagedTable implements TableOperations {
    private static final String SUFFIX = ".metadata.json";

    private final FileIO io;
    private final Path folder;
    private TableMetadata metadata;
    private int version;

    StagedTable(BaseTransaction creation, Path folder) {
        this.io = creation.underlyingOps().io();
        this.folder = folder;
        this.metadata = creation.currentMetadata();
    }

    /** The file of the latest metadata in a staged table's folder. */
    static Optional<Path> latest(List<Path> files) {
        return files.stream().filter(file -> file.getName().endsWith(SUFFIX)).max(Comparator.comparing(Path::getName));
    }

    @Override
    public TableMetadata current() {
        return metadata;
    }

    @Override
    public TableMetadata refresh() {
        return metadata;
    }

    @Override
    public void commit(TableMetadata base, TableMetadata next) {
        String file = metadataFileLocation(String.format(Locale.ROOT, "%09d%s", ++version, SUFFIX));
        TableMetadataParser.write(next, io.newOutputFile(file));
        metadata = TableMetadataParser.read(io, file);
    }

    @Override
    public FileIO io() {
        return io;
    }

    @Override
    public String metadataFileLocation(String name) {
        return new Path(folder, name).toString();
    }

    @Override
    public LocationProvider locationProvider() {
        return LocationProviders.locationsFor(metadata.location(), metadata.properties());
    }
}
