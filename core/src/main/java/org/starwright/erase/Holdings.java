package org.starwright.erase;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.starwright.engine.Engine;
import org.starwright.engine.Scratch;
import org.starwright.engine.TableName;
import org.starwright.model.ObjectKind;
import org.starwright.row.RunContext;
import org.starwright.row.Validity;
import org.starwright.source.Staged;
import org.starwright.sql.Sql;
import org.starwright.sql.SqlType;
import org.starwright.state.Audit;
import org.starwright.state.Change;
import org.starwright.state.ObjectState;
import org.starwright.state.PrivateSchema;
import org.starwright.state.StoredRows;

/**
 * Every table that holds rows of one object: the users' table, its private ones, and the copies of each in the change
 * records. Values are blanked in place, since the usual way of writing would copy them once more.
 */
final class Holdings {
    private static final String PINNED = "_pinned";

    private final RunContext context;
    private final Engine engine;
    private final ObjectState state;
    private final Touches touches;
    private final List<Held> tables;

    /**
     * One table.
     *
     * @param origin the table itself or, for a copy, the one that it was taken from
     */
    record Held(TableName name, TableName origin, Map<String, SqlType> columns) {
        boolean isLive() {
            return name.equals(origin);
        }

        boolean has(Collection<String> names) {
            return columns.keySet().containsAll(names);
        }

        SqlType type(String column) {
            return Objects.requireNonNull(columns.get(column));
        }
    }

    /**
     * Some of an object's rows.
     *
     * @param condition gives SQL over the columns in {@code reads}, from their types
     */
    record Choice(List<String> reads, Function<Function<String, SqlType>, String> condition) {}

    Holdings(RunContext context, ObjectState state, List<Change> changes, Touches touches) {
        this.context = context;
        this.engine = context.engine();
        this.state = state;
        this.touches = touches;
        this.tables = withCopies(
                engine,
                Stream.concat(Stream.of(state.tableName()), context.journal().privateTables(state.name).stream())
                        .filter(table ->
                                context.journal().exists(table) && !state.is(ObjectKind.VIEW) && !isRejects(table)),
                changes.stream()
                        .filter(change -> change.object().equals(state.name) && !isRejects(change.tableName())));
    }

    static boolean isRejects(TableName table) {
        return table.equals(Audit.REJECTS)
                || (table.schema().equals(PrivateSchema.NAME) && table.name().endsWith(":rejects"));
    }

    static List<Held> withCopies(Engine engine, Stream<TableName> live, Stream<Change> changes) {
        return Stream.concat(
                        live.map(table -> new Held(table, table, columnsOf(engine, table))),
                        changes.flatMap(change ->
                                change
                                        .copy()
                                        .map(copy -> new Held(copy, change.tableName(), columnsOf(engine, copy)))
                                        .stream()))
                .toList();
    }

    static Map<String, SqlType> columnsOf(Engine engine, TableName table) {
        Map<String, SqlType> columns = new LinkedHashMap<>();
        engine.describe("SELECT * FROM " + table).forEach(column -> columns.put(column.name(), column.type()));
        return columns;
    }

    /** Whether a change record holds earlier values of the column. */
    boolean hasEarlier(String column) {
        return tables.stream().anyMatch(table -> !table.isLive() && table.has(List.of(column)));
    }

    ObjectState state() {
        return state;
    }

    /** Those of the values that some stored row still has in one of these columns. */
    Set<String> remaining(Collection<String> columns, Set<String> values, boolean mentioned) {
        return values.stream()
                .filter(value -> tables.stream().filter(Held::isLive).anyMatch(table -> {
                    String test = Sql.any(
                            columns.stream()
                                    .filter(table.columns()::containsKey)
                                    .toList(),
                            column -> mentioned
                                    ? Mentions.in(engine, column, List.of(value))
                                    : Mentions.exactly(column, List.of(value)));
                    return !engine.query("SELECT 1 FROM %s WHERE %s LIMIT 1".formatted(table.name(), test))
                            .isEmpty();
                }))
                .collect(Collectors.toSet());
    }

    /** A table that lacks the columns by which rows are chosen has its rows chosen by their identity. */
    Selection select(Choice choice) {
        Map<Held, String> conditions = new LinkedHashMap<>();
        Map<Boolean, Optional<Scratch>> identities = new HashMap<>();
        for (Held table : tables) {
            if (table.has(choice.reads())) {
                conditions.put(table, choice.condition().apply(table::type));
            } else if (!state.identity.isEmpty() && table.has(state.identity)) {
                identities
                        .computeIfAbsent(table.isLive(), live -> identities(choice, live))
                        .ifPresent(chosen ->
                                conditions.put(table, joined(state.identity) + " IN (SELECT * FROM " + chosen + ")"));
            }
        }
        return new Selection(conditions);
    }

    private Optional<Scratch> identities(Choice choice, boolean liveOnly) {
        List<String> selects = new ArrayList<>();
        String select = "SELECT " + joined(state.identity) + " AS identity FROM %s t WHERE %s";
        tables.stream()
                .filter(table ->
                        (table.isLive() || !liveOnly) && table.has(choice.reads()) && table.has(state.identity))
                .forEach(table -> selects.add(
                        select.formatted(table.name(), choice.condition().apply(table::type))));
        List<String> needed =
                Stream.concat(choice.reads().stream(), state.identity.stream()).toList();
        if (needed.stream().allMatch(state::has)) {
            selects.add(select.formatted(
                    "(" + context.stored(state).versions(needed) + ")",
                    choice.condition().apply(state::type)));
        }
        return selects.isEmpty()
                ? Optional.empty()
                : Optional.of(engine.materialize("chosen", String.join(" UNION ", selects)));
    }

    /** Several columns as one text, which is equal for equal values whatever their types have become. */
    static String joined(List<String> columns) {
        return "concat_ws(chr(31), " + Sql.list(columns, column -> Sql.cast(Sql.name(column), SqlType.TEXT)) + ")";
    }

    /** The same rows in each table. */
    final class Selection {
        private final Map<Held, String> conditions;

        private Selection(Map<Held, String> conditions) {
            this.conditions = conditions;
        }

        private List<String> selects(Predicate<Held> from, String values) {
            return conditions.entrySet().stream()
                    .filter(entry -> from.test(entry.getKey()))
                    .map(entry -> "SELECT DISTINCT %s FROM %s t WHERE %s"
                            .formatted(values, entry.getKey().name(), entry.getValue()))
                    .toList();
        }

        boolean isEmpty() {
            return selects(table -> true, "1").stream()
                    .allMatch(select -> engine.query(select).isEmpty());
        }

        /** The values, as text, of each of these columns that has any. */
        Map<String, Set<String>> values(Collection<String> columns) {
            Map<String, Set<String>> values = new TreeMap<>();
            for (String column : columns) {
                selects(table -> table.has(List.of(column)), Sql.cast(Sql.name(column), SqlType.TEXT)).stream()
                        .flatMap(select -> engine.query(select).stream())
                        .filter(row -> row.get(0) != null)
                        .forEach(row -> values.computeIfAbsent(column, absent -> new TreeSet<>())
                                .add(row.text(0)));
            }
            return values;
        }

        /** The rows' values in these columns, {@link #joined} and in lower case. */
        Scratch keys(List<String> columns) {
            List<String> selects = selects(table -> table.has(columns), "lower(" + joined(columns) + ") AS key");
            return engine.materialize(
                    "keys", selects.isEmpty() ? "SELECT '' AS key LIMIT 0" : String.join(" UNION ", selects));
        }

        /** Blanks the columns, and any of their values that the rows have under a name which has left the model. */
        void blank(Set<String> columns, Set<String> values) {
            if (state.is(ObjectKind.DIMENSION) && state.has(Validity.FROM)) {
                pinVersions();
            }
            conditions.forEach((table, rows) -> {
                Map<String, String> blanks = new LinkedHashMap<>();
                for (String column : table.columns().keySet()) {
                    if (columns.contains(column)) {
                        blanks.put(column, Sql.name(column) + " IS NOT NULL");
                    } else if (!state.has(column)
                            && !state.columns.isEmpty()
                            && table.type(column).is(SqlType.Kind.TEXT)) {
                        blanks.put(column, Mentions.exactly(column, values));
                    }
                }
                if (!blanks.isEmpty()) {
                    update(
                            table,
                            Sql.list(
                                    blanks.entrySet(),
                                    blank -> "%s = CASE WHEN NOT (%s) THEN %1$s END"
                                            .formatted(Sql.name(blank.getKey()), blank.getValue())),
                            "(" + rows + ") AND " + Sql.any(blanks.values(), test -> test));
                }
            });
            StoredRows.usualInputs(state).forEach((input, result) -> {
                if (columns.contains(result)) {
                    forgetUsual(input, result, values);
                }
            });
        }

        /** A digest would confirm a guess at the cells that it was made of, even at those that are not stored. */
        void forgetDigests() {
            conditions.forEach((table, rows) -> {
                if (table.has(List.of(Staged.DIGEST))) {
                    update(table, Staged.DIGEST + " = NULL", "(%s) AND %s IS NOT NULL".formatted(rows, Staged.DIGEST));
                }
            });
        }

        /**
         * A translation's usual input is kept once, by its result, and goes with the last row that has that result. Where
         * the rows that are left all keep their own, the result takes its place, since an undo may leave one without.
         */
        private void forgetUsual(String input, String result, Set<String> values) {
            String speltSo = " WHERE %1$s NOT IN (SELECT %1$s FROM %2$s WHERE %3$s IS NOT NULL)"
                    .formatted(joined(state.identity), state.keptTable(), Sql.name(input));
            Function<String, String> unused = live -> Mentions.exactly("result", values) + " AND "
                    + Sql.all(
                            tables.stream()
                                    .filter(table -> table.origin().schema().isEmpty() && table.has(List.of(result)))
                                    .toList(),
                            table -> "%s NOT IN (SELECT %s FROM %s%s)"
                                    .formatted(
                                            joined(List.of("result")),
                                            joined(List.of(result)),
                                            table.name(),
                                            table.isLive() ? live : ""));
            for (Held table : tables) {
                if (table.origin().equals(StoredRows.usualTable(state.name, input)) && table.has(List.of("result"))) {
                    touches.delete(state.name, table, unused.apply(""));
                    if (table.has(List.of("input"))) {
                        touches.update(state.name, table, List.of(), "input = result", unused.apply(speltSo));
                    }
                }
            }
        }

        /** Versions that differed only in blanked values would merge at the member's next change, and facts would move. */
        private void pinVersions() {
            List<String> columns = Stream.of(state.identity, state.key, List.of(Validity.FROM))
                    .flatMap(List::stream)
                    .toList();
            conditions.forEach((table, rows) -> {
                List<String> member = table.has(state.key) ? state.key : state.identity;
                List<String> starts = selects(
                        versions -> versions.has(columns) && (versions.isLive() || !table.isLive()),
                        joined(Stream.concat(member.stream(), Stream.of(Validity.FROM))
                                .toList()));
                if (table.has(List.of(PINNED, "_at")) && table.has(member) && !starts.isEmpty()) {
                    String own = joined(
                            Stream.concat(member.stream(), Stream.of("_at")).toList());
                    update(table, PINNED + " = true", "%s IN (%s)".formatted(own, String.join(" UNION ", starts)));
                }
            });
        }

        private void update(Held table, String assignments, String rows) {
            List<String> key = Stream.of(state.identity, state.key)
                    .filter(table::has)
                    .findFirst()
                    .orElse(List.of());
            touches.update(state.name, table, key, assignments, rows);
        }
    }
}
