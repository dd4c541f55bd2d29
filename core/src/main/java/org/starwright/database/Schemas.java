package org.starwright.database;

import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.starwright.engine.TableName;

/** Finds what a database holds. A name matches as it is written, or else in any case. */
public final class Schemas {
    private final Session session;

    public Schemas(Session session) {
        this.session = session;
    }

    /** Whether the database has schemas, or databases that serve as such. */
    public boolean areSupported() {
        return session.call(
                connection -> hasSchemas(connection) || connection.getMetaData().supportsCatalogsInTableDefinitions());
    }

    private static boolean hasSchemas(java.sql.Connection connection) throws SQLException {
        return connection.getMetaData().supportsSchemasInTableDefinitions();
    }

    /** The connection's own schema; empty if it has none. */
    public String own() {
        return session.call(connection -> Objects.requireNonNullElse(
                hasSchemas(connection) ? connection.getSchema() : connection.getCatalog(), ""));
    }

    /** The schema as the database spells it, if it exists. Null stands for the connection's own. */
    public Optional<String> find(@Nullable String schema) {
        if (schema == null || !areSupported()) {
            return Optional.of(schema == null ? own() : schema);
        }
        return match(schema, session.call(connection -> {
            DatabaseMetaData database = connection.getMetaData();
            return texts(hasSchemas(connection) ? database.getSchemas() : database.getCatalogs(), 1);
        }));
    }

    /** The table as the database spells it, if it exists. */
    public Optional<TableName> find(@Nullable String schema, String table) {
        return find(schema).flatMap(found -> match(table, tables(found)).map(name -> new TableName(found, name)));
    }

    public static Optional<String> match(String name, Collection<String> names) {
        return names.contains(name)
                ? Optional.of(name)
                : names.stream().filter(name::equalsIgnoreCase).findFirst();
    }

    /** The tables and views of a schema. */
    public List<String> tables(String schema) {
        return describe(schema, (database, catalog, inSchema) -> {
            List<String> names = new ArrayList<>();
            try (ResultSet tables = database.getTables(catalog, inSchema, "%", null)) {
                while (tables.next()) {
                    // The schema is a pattern, in which '_' matches anything.
                    if ((inSchema == null || inSchema.equals(tables.getString("TABLE_SCHEM")))
                            && String.valueOf(tables.getString("TABLE_TYPE"))
                                    .matches("(?!SYSTEM).*(TABLE|VIEW|SYNONYM)")) {
                        names.add(tables.getString("TABLE_NAME"));
                    }
                }
            }
            return names;
        });
    }

    /** The columns of the table's primary key, in order. */
    public List<String> primaryKey(TableName table) {
        return describe(table.schema(), (database, catalog, schema) -> {
            Map<Integer, String> columns = new TreeMap<>();
            try (ResultSet key = database.getPrimaryKeys(catalog, schema, table.name())) {
                while (key.next()) {
                    columns.put(key.getInt("KEY_SEQ"), key.getString("COLUMN_NAME"));
                }
            }
            return List.copyOf(columns.values());
        });
    }

    /** Columns of one table that refer to another's. */
    public record ForeignKey(List<String> columns, String table, List<String> referenced) {}

    public List<ForeignKey> foreignKeys(TableName table) {
        return describe(table.schema(), (database, catalog, schema) -> {
            Map<String, ForeignKey> keys = new LinkedHashMap<>();
            try (ResultSet parts = database.getImportedKeys(catalog, schema, table.name())) {
                for (int unnamed = 0; parts.next(); ) {
                    String other = parts.getString("PKTABLE_NAME");
                    String name = Objects.requireNonNullElse(parts.getString("FK_NAME"), "");
                    unnamed += parts.getInt("KEY_SEQ") == 1 ? 1 : 0;
                    ForeignKey key = keys.computeIfAbsent(
                            name.isEmpty() ? "#" + unnamed : name,
                            absent -> new ForeignKey(new ArrayList<>(), other, new ArrayList<>()));
                    key.columns().add(parts.getString("FKCOLUMN_NAME"));
                    key.referenced().add(parts.getString("PKCOLUMN_NAME"));
                }
            }
            return List.copyOf(keys.values());
        });
    }

    /**
     * What a table declares of a column.
     *
     * @param filled whether the database supplies a value where an insert gives none
     * @param length the most characters of a text column; else 0
     */
    public record Declared(String name, String type, boolean nullable, boolean filled, int length) {}

    public List<Declared> columns(TableName table) {
        return describe(table.schema(), (database, catalog, schema) -> {
            List<Declared> found = new ArrayList<>();
            try (ResultSet columns = database.getColumns(catalog, schema, table.name(), "%")) {
                while (columns.next()) {
                    if (table.name().equals(columns.getString("TABLE_NAME"))
                            && (schema == null || schema.equals(columns.getString("TABLE_SCHEM")))) {
                        String type = columns.getString("TYPE_NAME");
                        found.add(new Declared(
                                columns.getString("COLUMN_NAME"),
                                type,
                                columns.getInt("NULLABLE") != DatabaseMetaData.columnNoNulls,
                                columns.getString("COLUMN_DEF") != null
                                        || "YES".equals(columns.getString("IS_AUTOINCREMENT"))
                                        || (columns.getMetaData().getColumnCount() >= 24
                                                && "YES".equals(columns.getString(24))),
                                type.toLowerCase(Locale.ROOT).contains("char") ? columns.getInt("COLUMN_SIZE") : 0));
                    }
                }
            }
            return found;
        });
    }

    private interface Question<T> {
        T ask(DatabaseMetaData database, @Nullable String catalog, @Nullable String schema) throws SQLException;
    }

    private <T> T describe(String schema, Question<T> question) {
        String named = schema.isEmpty() ? null : schema;
        return session.call(connection -> hasSchemas(connection)
                ? question.ask(connection.getMetaData(), null, named)
                : question.ask(connection.getMetaData(), named, null));
    }

    private static List<String> texts(ResultSet open, int column) throws SQLException {
        try (ResultSet result = open) {
            List<String> texts = new ArrayList<>();
            while (result.next()) {
                texts.add(result.getString(column));
            }
            return texts;
        }
    }
}
