package org.starwright.spark;

import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.starwright.engine.Engine;
import org.starwright.engine.EngineException;
import org.starwright.engine.TableName;
import org.starwright.error.StarwrightException;
import org.starwright.spark.iceberg.StoredTable;
import org.starwright.spark.iceberg.Tables;
import org.starwright.spark.plan.Nodes;
import org.starwright.spark.plan.Scala;
import org.starwright.spark.plan.SqlText;
import org.starwright.spark.plan.Types;
import org.starwright.sql.Column;
import org.starwright.sql.Sql;
import org.starwright.sql.SqlType;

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

    private final Runner runner;
    private final Relations relations;

    private final Tables tables;

    private final RowChanges changes;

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

    Statements(Runner runner, Relations relations, Scratches scratches, Tables tables) {
        this.runner = runner;
        this.relations = relations;

        this.tables = tables;

        this.changes = new RowChanges(runner, relations, scratches);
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
            return changes.update(parts.table(), parts.get("values"), parts.get("condition"));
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
        return changes.append(define(name, Types.columns(rows)), rows);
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
        changes.append(tables.create(name, former.columns()), runner.analyze(former.scan()));
        tables.drop(parts.table());
        return 0;
    }

    private long insert(Parts parts) {
        StoredTable table = relations.stored(parts.table());
        LogicalPlan rows = relations.query(parts.get("query"));
        if (!parts.has("columns")) {
            return changes.append(table, rows);
        }
        List<String> named = SqlText.split(parts.get("columns"), ',').stream()
                .map(column -> SqlText.name(column).toLowerCase(Locale.ROOT))
                .toList();
        List<Attribute> given = Scala.list(rows.output());
        List<Alias> values = table.columns().stream()
                .map(column -> named.indexOf(column.name().toLowerCase(Locale.ROOT)))
                .map(place -> Nodes.alias(place < 0 ? Nodes.literal(null) : given.get(place), "value"))
                .toList();
        return changes.append(table, new Project(Scala.seq(values), rows));
    }

    private long delete(Parts parts) {
        String alias =
                parts.has("alias") ? parts.get("alias") : Sql.name(parts.table().name());
        String condition = parts.has("condition") ? parts.get("condition") : "true";
        return parts.has("source")
                ? changes.delete(parts.table(), alias, parts.get("source"), parts.get("other"), condition)
                : changes.delete(parts.table(), alias, condition);
    }
}
