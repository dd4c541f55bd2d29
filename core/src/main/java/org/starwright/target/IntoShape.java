package org.starwright.target;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.starwright.database.ColumnReader;
import org.starwright.database.Schemas;
import org.starwright.database.Schemas.Declared;
import org.starwright.database.Session;
import org.starwright.engine.TableName;
import org.starwright.error.Hints;
import org.starwright.error.StarwrightException;
import org.starwright.model.Loading;
import org.starwright.model.ObjectKind;
import org.starwright.model.Target;
import org.starwright.sql.Column;
import org.starwright.sql.ColumnNames;
import org.starwright.sql.Sql;
import org.starwright.sql.SqlType;
import org.starwright.state.ObjectState;
import org.starwright.state.StoredRows;

/** How an object's columns go into a table that already exists. */
final class IntoShape {
    /** One of the object's columns, and where it goes. */
    record Pair(Column own, Declared declared, ColumnReader reader) {
        /** The type that its values have in the table. */
        SqlType type() {
            SqlType type = reader.type();
            boolean open = type.equals(SqlType.ANY_DECIMAL) || type.is(SqlType.Kind.UNTYPED);
            if (!open || own.type().isNumber()) {
                return open ? own.type() : type;
            }
            return type.is(SqlType.Kind.UNTYPED)
                    ? own.type()
                    : SqlType.decimal(SqlType.MOST_DIGITS, SqlType.FAST_DIGITS / 2);
        }

        /** The object's name for it, with the table's type. */
        Column column() {
            return new Column(own.name(), type());
        }
    }

    private final Target.Into into;
    private final String subject;
    private final TableName table;
    private final List<Pair> pairs = new ArrayList<>();
    private final List<String> key;

    private IntoShape(Session session, Target.Into into, ObjectState state, List<Column> columns) {
        this.into = into;
        this.subject = session.subject();
        Schemas schemas = new Schemas(session);
        this.table = schemas.find(into.schema(), into.table())
                .orElseThrow(() -> error(
                        "the table %s does not exist%s."
                                .formatted(
                                        into.table(), into.schema() == null ? "" : " in the schema " + into.schema()),
                        "'into' never creates a table. "
                                + Hints.nearest(
                                        into.table(),
                                        schemas.find(into.schema())
                                                .map(schemas::tables)
                                                .orElse(List.of()))));
        Map<String, Declared> declared = new LinkedHashMap<>();
        schemas.columns(table).forEach(column -> declared.put(column.name(), column));
        Map<String, Declared> places = places(Column.names(columns), declared);
        List<Column> sent = columns.stream()
                .filter(column -> places.containsKey(column.name()))
                .toList();
        session.query(
                "SELECT %s FROM %s WHERE 1 = 0"
                        .formatted(
                                Sql.list(
                                        sent,
                                        column -> session.name(Objects.requireNonNull(places.get(column.name()))
                                                .name())),
                                session.name(table)),
                List.of(),
                0,
                result -> {
                    for (Column column : sent) {
                        pairs.add(new Pair(
                                column,
                                Objects.requireNonNull(places.get(column.name())),
                                session.connector().reader(result.getMetaData(), pairs.size() + 1, session.zone())));
                    }
                    return true;
                });
        this.key = key(state, schemas.primaryKey(table));
    }

    /** Checks the table against the object's columns, and writes nothing. */
    static IntoShape check(Session session, Target.Into into, ObjectState state, List<Column> columns) {
        return new IntoShape(session, into, state, columns);
    }

    /** Refuses a name in {@code columns} or {@code key} that the object lacks. */
    static void requireColumns(Target target, Target.Into into, List<String> columns) {
        for (String name : Stream.concat(into.columns().keySet().stream(), into.key().stream())
                .toList()) {
            if (!columns.contains(name)) {
                throw StarwrightException.model(
                        into.position(),
                        "targets.%s.into: %s has no column '%s'.".formatted(target.name(), into.object(), name),
                        Hints.nearest(name, columns));
            }
        }
    }

    /** A column that the model does not place goes to the one of its name, whatever the case and punctuation. */
    private Map<String, Declared> places(List<String> columns, Map<String, Declared> declared) {
        Map<String, Declared> free = new LinkedHashMap<>(declared);
        Map<String, Declared> places = new HashMap<>();
        into.columns()
                .forEach((column, name) -> places.put(
                        column,
                        free.remove(Schemas.match(name, free.keySet())
                                .orElseThrow(() -> error(
                                        "%s has no column '%s'.".formatted(table.name(), name),
                                        Hints.nearest(name, declared.keySet()))))));
        for (UnaryOperator<String> plain : List.<UnaryOperator<String>>of(
                ColumnNames::normalize, name -> ColumnNames.normalize(name).replace("_", ""))) {
            for (String column : columns) {
                free.keySet().stream()
                        .filter(name ->
                                !places.containsKey(column) && plain.apply(name).equals(plain.apply(column)))
                        .findFirst()
                        .ifPresent(name -> places.put(column, free.remove(name)));
            }
        }
        List<String> unfilled = free.values().stream()
                .filter(column -> places.isEmpty() || (!column.nullable() && !column.filled()))
                .map(Declared::name)
                .toList();
        if (!unfilled.isEmpty()) {
            throw error(
                    "%s needs a value for %s, and %s gives none."
                            .formatted(table.name(), String.join(", ", unfilled), into.object()),
                    "Name its column under 'columns', as in { COLUMN: %s }. It has: %s."
                            .formatted(unfilled.get(0), String.join(", ", columns)));
        }
        return places;
    }

    private List<String> key(ObjectState state, List<String> primaryKey) {
        List<String> sent = columns();
        if (!sent.containsAll(into.key())) {
            throw error("'key' names a column that does not go to " + table.name() + ".", "Place it under 'columns'.");
        }
        List<String> tables = pairs.stream()
                .filter(pair -> primaryKey.contains(pair.declared().name()))
                .map(pair -> pair.own().name())
                .toList();
        // The versions of a member share its business key.
        List<String> business =
                state.has("valid_from") && state.is(ObjectKind.DIMENSION) ? List.of() : StoredRows.linkedColumns(state);
        List<String> chosen = Stream.of(
                        into.key(),
                        tables.size() == primaryKey.size() ? tables : List.<String>of(),
                        state.identity,
                        business)
                .filter(candidate -> !candidate.isEmpty() && sent.containsAll(candidate))
                .findFirst()
                .orElse(List.of());
        if (chosen.isEmpty() && into.load() == Loading.Mode.MERGE) {
            throw error(
                    "'load: merge' needs a key that goes to " + table.name() + ".",
                    "Name the columns that identify a row in 'key'.");
        }
        return chosen;
    }

    private StarwrightException error(String problem, String hint) {
        return StarwrightException.model(into.position(), subject + ": " + problem, hint);
    }

    TableName table() {
        return table;
    }

    List<Pair> pairs() {
        return pairs;
    }

    /** The object's columns that go to the table. */
    List<String> columns() {
        return pairs.stream().map(pair -> pair.own().name()).toList();
    }

    /** The key, or without one all columns. */
    List<String> matched() {
        return key.isEmpty() ? columns() : key;
    }

    /** The object's columns by which rows are matched; empty if there are none. */
    List<String> key() {
        return key;
    }

    List<Pair> pairs(List<String> columns) {
        return columns.stream()
                .flatMap(name -> pairs.stream().filter(pair -> pair.own().name().equals(name)))
                .toList();
    }
}
