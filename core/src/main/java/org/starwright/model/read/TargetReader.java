package org.starwright.model.read;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.starwright.error.Hints;
import org.starwright.model.Connection;
import org.starwright.model.Databases;
import org.starwright.model.Loading;
import org.starwright.model.Located;
import org.starwright.model.ModelObject;
import org.starwright.model.Target;
import org.starwright.model.shape.Key;
import org.starwright.model.shape.Shapes;
import org.starwright.model.shape.Value;

/** Reads {@code targets}. */
final class TargetReader {
    private static final Key CONNECTION = new Key("connection", Shapes.TEXT, "One of 'connections'.");
    private static final Key SCHEMA = new Key("schema", Shapes.TEXT, "The schema. Default: the connection's own.");
    private static final Key OBJECTS = new Key(
            "objects", Shapes.TEXTS, "The objects to copy. Default: all that are stored, or none beside 'into'.");
    private static final Key RESTORABLE =
            new Key("restorable", Shapes.FLAG, "true also sends the private state, which 'restore' needs.");
    private static final Key LINK_INDEXES = new Key(
            "link_indexes",
            Shapes.FLAG,
            "Whether facts get an index on their key and on each link. Default: true, but false in PostgreSQL.");
    private static final Key TABLE =
            new Key("table", Shapes.TEXT, "The table that exists. Default: the stored table's name.");
    private static final Key COLUMNS =
            new Key("columns", Shapes.mapOf(Shapes.TEXT), "The object's columns that the table names otherwise.");
    private static final Key LOAD = new Key(
            "load",
            Shapes.choice(Loading.Mode.values()),
            "replace makes the table hold just the object's rows; merge and append leave its other rows alone.");
    private static final Key KEY =
            new Key("key", Shapes.TEXTS, "The object's columns by which rows are matched. Default: its own key.");
    private static final Key INTO = new Key(
            "into",
            Shapes.mapOf(Shapes.fields("into", TABLE, SCHEMA, COLUMNS, LOAD, KEY)),
            "Objects to send to tables that already exist.");

    static final Key TARGETS = new Key(
            "targets",
            Shapes.mapOf(Shapes.fields("target", CONNECTION, SCHEMA, OBJECTS, RESTORABLE, LINK_INDEXES, INTO)),
            "Databases that are brought up to date after each run.");

    private final Map<String, ModelObject> objects = new LinkedHashMap<>();

    private TargetReader(List<ModelObject> model) {
        model.forEach(object -> objects.put(object.name(), object));
    }

    static Map<String, Target> read(Value root, Map<String, Connection> connections, List<ModelObject> objects) {
        Map<String, Target> targets = new LinkedHashMap<>();

        TargetReader reader = new TargetReader(objects);
        for (Value.Named entry : root.entries(TARGETS)) {
            Target target = reader.target(entry, connections);
            if (targets.put(target.name(), target) != null) {
                throw entry.name().error("'" + target.name() + "' is named twice.", "Case does not tell names apart.");
            }
        }
        return targets;
    }

    private Target target(Value.Named entry, Map<String, Connection> connections) {
        Value body = entry.value();
        Value connection = body.require(CONNECTION);
        String schema = body.find(SCHEMA).map(Value::name).orElse(null);
        Map<String, String> tables = new LinkedHashMap<>();
        if (body.has(OBJECTS)) {
            body.items(OBJECTS).forEach(name -> tables.putAll(stored(name).tables()));
        } else if (!body.has(INTO)) {
            objects.values().stream()
                    .filter(object -> object.header().stored())
                    .forEach(object -> tables.putAll(object.tables()));
        }
        return new Target(
                entry.name().object().text(),
                Databases.named(connections, "connection", connection.name(), connection.position()),
                schema,
                tables,
                body.entries(INTO).stream().map(into -> into(into, schema)).toList(),
                body.flag(RESTORABLE, false),
                body.has(LINK_INDEXES) ? body.flag(LINK_INDEXES, false) : null,
                entry.name().position());
    }

    private Target.Into into(Value.Named entry, @Nullable String schema) {
        ModelObject object = stored(entry.name());
        Value body = entry.value();
        Map<String, String> columns = new LinkedHashMap<>();
        for (Value.Named column : body.columnEntries(COLUMNS)) {
            String name = column.value().name();
            if (columns.values().stream().anyMatch(name::equalsIgnoreCase)) {
                throw column.value().error("Two columns go to '" + name + "'.", "Keep one.");
            }
            columns.put(column.name().column().text(), name);
        }
        String table = body.find(TABLE).map(Value::name).orElse(object.header().table());
        String[] parts = body.has(SCHEMA) ? new String[] {table} : table.split("\\.", 2);
        return new Target.Into(
                object.name(),
                object.header().table(),
                parts.length == 2
                        ? parts[0]
                        : body.find(SCHEMA).map(Value::name).orElse(schema),
                parts[parts.length - 1],
                columns,
                body.require(LOAD).choice(Loading.Mode.values()),
                Located.texts(body.columns(KEY)),
                entry.name().position());
    }

    private ModelObject stored(Value name) {
        ModelObject object = objects.get(name.object().text());
        if (object == null) {
            throw name.error(
                    "The model has no object named '" + name.shown() + "'.",
                    Hints.nearest(name.shown(), objects.keySet()));
        }
        if (!object.header().stored()) {
            throw name.error(
                    "'" + object.name() + "' has 'store: false', so it cannot be sent to a target.",
                    "Store it, or leave it out.");
        }
        return object;
    }
}
