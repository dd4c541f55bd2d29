package org.starwright.init;

import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.starwright.database.Extract;
import org.starwright.database.Schemas;
import org.starwright.database.Session;
import org.starwright.engine.Engine;
import org.starwright.engine.TableName;
import org.starwright.error.Hints;
import org.starwright.error.Position;
import org.starwright.error.StarwrightException;
import org.starwright.model.Connection;
import org.starwright.model.Secrets;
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

    /** The connection as the model will have it. */
    static Map<String, Object> settings(DatabaseRequest request) {
        Map<String, Object> settings = new LinkedHashMap<>(Map.of("url", request.url()));
        Optional.ofNullable(request.user()).ifPresent(user -> settings.put("user", user));
        Optional.ofNullable(request.passwordVariable())
                .ifPresent(name -> settings.put("password", new ModelText.FromEnvironment(name)));
        return settings;
    }

    static Session open(Path project, DatabaseRequest request) {
        String variable = request.passwordVariable();
        String password = variable == null ? null : System.getenv(variable);
        if (variable != null && (password == null || !variable.matches("\\w+"))) {
            throw StarwrightException.model(
                    null,
                    "--password-env names no environment variable that is set.",
                    "Give the variable's name, and not the password.");
        }
        if (!request.url().startsWith("jdbc:") || Secrets.hasPassword(request.url())) {
            throw StarwrightException.model(
                    null,
                    "--url takes a JDBC URL without a password, since it is written into the model.",
                    "Write it as jdbc:postgresql://HOST/DATABASE, and add --user NAME --password-env VARIABLE.");
        }
        Connection connection = new Connection(
                CONNECTION,
                Connection.anchored(request.url(), project),
                request.user(),
                password,
                null,
                Map.of(),
                new Position("--url", 0));
        return Session.forReading(
                new Session.Setting(project, ZoneOffset.UTC, new Secrets(Map.of(), List.of(connection))::redact),
                connection,
                "init");
    }

    /** Reads the tables that were named, or else all that are not Starwright's own. */
    List<SourceTable> read() {
        String schema = schemas.find(request.schema())
                .orElseThrow(() -> StarwrightException.model(
                        null, "--schema " + request.schema() + ": the database has no such schema.", null));
        List<String> all = schemas.tables(schema).stream()
                .filter(name -> !name.matches("(_starwright|sqlite)_.*"))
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
