package org.starwright.init;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.starwright.database.Extract;
import org.starwright.database.Schemas;
import org.starwright.database.Session;
import org.starwright.engine.Engine;
import org.starwright.engine.TableName;
import org.starwright.error.Hints;
import org.starwright.error.StarwrightException;
import org.starwright.sql.Column;
import org.starwright.sql.ColumnNames;
import org.starwright.sql.SqlType;

/** Reads a schema's tables with the keys that they declare. */
final class DatabaseTables {
    static final String CONNECTION = "source";

    private static final int MOST_ROWS = 1_000_000;

    private final Session session;
    private final Engine engine;
    private final Schemas schemas;
    private final DatabaseRequest request;

    DatabaseTables(Session session, Engine engine, DatabaseRequest request) {
        this.session = session;
        this.engine = engine;
        this.schemas = new Schemas(session);
        this.request = request;
    }

    /** Reads the tables that were named, or else all that are not Starwright's own. */
    List<SourceTable> read() {
        String schema = schemas.find(request.schema())
                .orElseThrow(() -> StarwrightException.model(
                        null, "--schema " + request.schema() + ": the database has no such schema.", null));
        List<String> all = schemas.tables(schema).stream()
                .filter(DatabaseRequest::isUsersTable)
                .sorted()
                .toList();
        if (all.isEmpty()) {
            throw StarwrightException.data(
                    null, "No table was found, so no model was written.", "Name the schema with --schema.");
        }
        List<String> chosen = request.tables().stream()
                .map(name -> Schemas.match(name, all)
                        .orElseThrow(() -> StarwrightException.model(
                                null, "--table " + name + ": the schema has no such table.", Hints.nearest(name, all))))
                .distinct()
                .toList();
        return (chosen.isEmpty() ? all : chosen)
                .stream().map(name -> read(new TableName(schema, name))).toList();
    }

    private SourceTable read(TableName table) {
        Extract extract = session.query(
                "SELECT * FROM " + session.name(table),
                List.of(),
                MOST_ROWS,
                result -> Extract.of(session, engine, result));
        List<Column> columns = engine.describe(extract.query());
        Map<String, Map<String, Object>> definitions = new LinkedHashMap<>();
        List<String> warnings = new ArrayList<>();
        for (Column column : extract.columns()) {
            if (!columns.contains(column) && !column.type().is(SqlType.Kind.UNTYPED)) {
                definitions.put(column.name(), Map.of("type", "text"));
                warnings.add("'%s' is kept as text, since some of its values do not fit %s."
                        .formatted(column.name(), column.type()));
            }
        }
        if (extract.table().rows() == MOST_ROWS) {
            warnings.add("Only its first million rows were looked at. Consider 'incremental'.");
        }
        Map<String, Object> source = new LinkedHashMap<>(Map.of("connection", CONNECTION));
        source.put("table", request.schema() == null ? table.name() : table.schema() + "." + table.name());
        return new SourceTable(
                table.name(),
                source,
                "(" + extract.query() + ")",
                columns,
                definitions,
                false,
                null,
                new SourceTable.Constraints(
                        ColumnNames.ofHeader(schemas.primaryKey(table)),
                        schemas.foreignKeys(table).stream()
                                .map(key -> new SourceTable.ForeignKey(
                                        ColumnNames.ofHeader(key.columns()),
                                        key.table(),
                                        ColumnNames.ofHeader(key.referenced())))
                                .toList()),
                warnings);
    }
}
