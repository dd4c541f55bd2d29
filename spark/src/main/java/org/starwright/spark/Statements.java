package org.starwright.spark;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.plans.logical.AppendData;
import org.apache.spark.sql.catalyst.plans.logical.LocalRelation;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.starwright.engine.Engine;
import org.starwright.engine.EngineException;
import org.starwright.engine.Scratch;
import org.starwright.engine.TableName;
import org.starwright.error.StarwrightException;
import org.starwright.spark.iceberg.Records;
import org.starwright.spark.iceberg.StoredTable;
import org.starwright.spark.iceberg.Tables;
import org.starwright.spark.plan.Nodes;
import org.starwright.spark.plan.Scala;
import org.starwright.spark.plan.SqlText;
import org.starwright.spark.plan.Types;
import org.starwright.sql.Column;
import org.starwright.sql.Sql;
import org.starwright.sql.SqlType;
import scala.Option;

/** Performs the statements that change the warehouse, in the forms that {@link Engine#execute} lists. */
final class Statements {
    private static final String NAME = "(?<table>[\\w.]+)";
    private static final Pattern NOTHING = form("BEGIN|COMMIT|CREATE SCHEMA .*");
    private static final Pattern CREATE =
            form("CREATE (?<replace>OR REPLACE )?(?:TABLE|(?<view>VIEW)) (?<unless>IF NOT EXISTS )?" + NAME
                    + " (?:AS (?<query>.*)|\\((?<columns>_*)\\))");
    private static final Pattern DROP = form("DROP (?:TABLE|VIEW) (?<unless>IF EXISTS )?" + NAME);
    private static final Pattern RENAME = form("ALTER TABLE " + NAME + " RENAME TO (?<name>\\w+)");
    private static final Pattern INSERT = form("INSERT INTO " + NAME + " (?:\\((?<columns>_*)\\) )?(?<query>\\S.*)");
    private static final Pattern DELETE = form(
            "DELETE FROM " + NAME
                    + "(?: (?!WHERE|USING)(?<alias>\\w+))?(?: USING (?<source>\\S+) (?<other>\\w+))?(?: WHERE (?<condition>.*))?");
    private static final Pattern UPDATE = form("UPDATE " + NAME + " SET (?<values>.*?) WHERE (?<condition>.*)");
    private static final Pattern COPY = form("COPY (?<source>\\S+) (?<rest>TO .*)");
    private static final TableName TARGET = TableName.of("_target");

    private final Engine engine;
    private final Runner runner;
    private final Relations relations;
    private final Tables tables;
    private final Exports exports;

    /** Writes rows to a file, as the rest of a COPY statement says. */
    interface Exports {
        long copy(String query, String destination);
    }

    /** A statement, with the parts that a form has found in its outline. */
    private record Parts(String sql, Matcher found) {
        boolean has(String part) {
            return found.start(part) >= 0;
        }

        String get(String part) {
            return sql.substring(found.start(part), found.end(part));
        }

        TableName table() {
            return SqlText.table(get("table"));
        }
    }

    Statements(Engine engine, Runner runner, Relations relations, Tables tables, Exports exports) {
        this.engine = engine;
        this.runner = runner;
        this.relations = relations;
        this.tables = tables;
        this.exports = exports;
    }

    private static Pattern form(String words) {
        return Pattern.compile("(?is)\\s*(?:" + words.replace(" ", "\\s++") + ")\\s*");
    }

    /** Returns the number of rows that it wrote. */
    long perform(String sql) {
        Matcher found = NOTHING.matcher(SqlText.outline(sql));
        Parts parts = new Parts(sql, found);
        if (found.matches()) {
            return 0;
        } else if (found.usePattern(CREATE).matches()) {
            return create(parts);
        } else if (found.usePattern(DROP).matches()) {
            return drop(parts);
        } else if (found.usePattern(RENAME).matches()) {
            return rename(parts);
        } else if (found.usePattern(INSERT).matches()) {
            return insert(parts);
        } else if (found.usePattern(DELETE).matches()) {
            return delete(parts);
        } else if (found.usePattern(UPDATE).matches()) {
            return update(parts);
        } else if (found.usePattern(COPY).matches()) {
            return exports.copy("SELECT * FROM " + parts.get("source") + " q", parts.get("rest"));
        }
        throw new EngineException("Parser Error: the engine for Spark does not know this statement.", sql, null);
    }

    private long create(Parts parts) {
        TableName name = parts.table();
        if (tables.names().contains(name) && !parts.has("replace")) {
            if (parts.has("unless")) {
                return 0;
            }
            throw new EngineException("Catalog Error: " + name + " already exists.", parts.sql(), null);
        }
        if (parts.has("columns")) {
            define(
                    name,
                    SqlText.split(parts.get("columns"), ',').stream()
                            .map(Statements::column)
                            .toList());
            return 0;
        }
        LogicalPlan rows = relations.query(parts.get("query"));
        if (parts.has("view")) {
            tables.views().put(name.name(), parts.get("query"));
            return 0;
        }
        return append(define(name, Types.columns(rows)), rows);
    }

    private static Column column(String definition) {
        int end = SqlText.outline(definition).indexOf(' ');
        String type = definition.substring(end).strip();
        return new Column(
                SqlText.name(definition.substring(0, end)),
                SqlType.parse(type.replace("STRING", "text").replace("BIGINT", "integer"))
                        .orElse(SqlType.other(type)));
    }

    private StoredTable define(TableName name, List<Column> columns) {
        for (Column column : columns) {
            if (column.type().is(SqlType.Kind.OTHER)) {
                throw StarwrightException.model(
                        null,
                        "%s.%s has the type %s, which is not supported on Spark."
                                .formatted(name.name(), column.name(), column.type()),
                        "Declare it as text, or leave it out with 'drop'.");
            }
        }
        return tables.create(
                name,
                columns.stream()
                        .map(column -> new Column(column.name(), Types.of(Types.of(column.type()))))
                        .toList());
    }

    private long drop(Parts parts) {
        TableName name = parts.table();
        if (!parts.has("unless") && !tables.names().contains(name)) {
            relations.stored(name);
        }
        if (!name.schema().isEmpty() || tables.views().remove(name.name()) == null) {
            tables.drop(name);
        }
        return 0;
    }

    /** Not every catalog can rename a table, and none can on a branch. */
    private long rename(Parts parts) {
        StoredTable former = relations.stored(parts.table());
        TableName name = SqlText.table(List.of(parts.table().schema(), SqlText.name(parts.get("name"))));
        append(tables.create(name, former.columns()), runner.analyze(former.scan()));
        tables.drop(parts.table());
        return 0;
    }

    private long insert(Parts parts) {
        StoredTable table = relations.stored(parts.table());
        LogicalPlan rows = relations.query(parts.get("query"));
        if (!parts.has("columns")) {
            return append(table, rows);
        }
        List<String> named = SqlText.split(parts.get("columns"), ',').stream()
                .map(column -> SqlText.name(column).toLowerCase(Locale.ROOT))
                .toList();
        List<Attribute> given = Scala.list(rows.output());
        List<Alias> values = table.columns().stream()
                .map(column -> named.indexOf(column.name().toLowerCase(Locale.ROOT)))
                .map(place -> Nodes.alias(place < 0 ? Nodes.literal(null) : given.get(place), "value"))
                .toList();
        return append(table, new Project(Scala.seq(values), rows));
    }

    /** The plan's columns in the table's types. Only this last step is analyzed, since the rest has been. */
    private LogicalPlan fitted(LogicalPlan rows, List<Column> columns) {
        LocalRelation standIn = new LocalRelation(rows.output(), Scala.none(), false, Option.empty());
        return runner.analyze(Nodes.shaped(standIn, columns)).withNewChildren(Scala.seq(List.of(rows)));
    }

    private long append(StoredTable table, LogicalPlan rows) {
        LogicalPlan fitted = fitted(rows, table.columns());
        Optional<List<InternalRow>> few = runner.small(fitted);
        if (few.isPresent()) {
            table.append(few.get());
            return few.get().size();
        }
        LogicalPlan stored = runner.distributed(fitted(fitted, Records.stored(table.columns())));
        return table.change(target -> runner.large(AppendData.byPosition(target, stored, Scala.noEntries())));
    }

    private long delete(Parts parts) {
        StoredTable table = relations.stored(parts.table());
        String alias =
                parts.has("alias") ? parts.get("alias") : Sql.name(parts.table().name());
        String condition = parts.has("condition") ? parts.get("condition") : "true";
        Optional<List<InternalRow>> held = table.smallRows();
        if (held.isPresent()) {
            if (held.get().isEmpty()) {
                return 0;
            }
            List<InternalRow> left = runner.collect(relations.query(
                    parts.has("source")
                            ? "SELECT * FROM %s %s ANTI JOIN %s %s ON %s"
                                    .formatted(parts.table(), alias, parts.get("source"), parts.get("other"), condition)
                            : "SELECT * FROM %s %s WHERE NOT coalesce(%s, false)"
                                    .formatted(parts.table(), alias, condition)));
            if (left.size() < held.get().size()) {
                table.replace(left);
            }
            return (long) held.get().size() - left.size();
        }
        if (!parts.has("source")) {
            return -change(table, "DELETE FROM %s %s WHERE %s".formatted(TARGET, alias, condition));
        }
        // Spark reads the source twice: to find the files concerned, and to rewrite them.
        Scratch keys = engine.materialize("keys", "SELECT * FROM " + parts.get("source") + " s");
        long deleted = keys.isEmpty()
                ? 0
                : -change(
                        table,
                        "MERGE INTO %s %s USING %s %s ON %s WHEN MATCHED THEN DELETE"
                                .formatted(TARGET, alias, keys, parts.get("other"), condition));
        engine.release(keys);
        return deleted;
    }

    private long update(Parts parts) {
        StoredTable table = relations.stored(parts.table());
        String condition = parts.get("condition");
        long count = engine.count(parts.table() + " WHERE " + condition);
        if (count > 0 && table.smallRows().isEmpty()) {
            change(table, "UPDATE %s SET %s WHERE %s".formatted(TARGET, parts.get("values"), condition));
        } else if (count > 0) {
            Map<String, String> values = new HashMap<>();
            for (String assignment : SqlText.split(parts.get("values"), ',')) {
                int sign = SqlText.outline(assignment).indexOf('=');
                values.put(SqlText.name(assignment.substring(0, sign)), assignment.substring(sign + 1));
            }
            String columns = Sql.list(
                    table.columns(),
                    column -> !values.containsKey(column.name())
                            ? Sql.name(column.name())
                            : "CASE WHEN %s THEN %s ELSE %s END"
                                    .formatted(
                                            condition,
                                            Sql.cast(values.getOrDefault(column.name(), ""), column.type()),
                                            Sql.name(column.name())));
            table.replace(runner.collect(
                    fitted(relations.query("SELECT " + columns + " FROM " + parts.table()), table.columns())));
        }
        return count;
    }

    /** Spark rewrites just the files that hold a row concerned. */
    private long change(StoredTable table, String sql) {
        return table.change(target -> runner.large(
                runner.analyze(relations.parse(sql, name -> name.equals(TARGET) ? target : relations.find(name)))));
    }
}
