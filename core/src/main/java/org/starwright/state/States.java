package org.starwright.state;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.starwright.engine.Engine;
import org.starwright.engine.Row;
import org.starwright.engine.TableName;
import org.starwright.model.ObjectKind;
import org.starwright.sql.Sql;

/** The states of a warehouse's objects and its key counters, held in memory during a run and saved with it. */
public final class States {
    private final Engine engine;
    private final Map<String, String> saved = new LinkedHashMap<>();
    private final Map<String, ObjectState> states = new LinkedHashMap<>();
    private final Map<String, Long> counters = new HashMap<>();

    /** Reads the states, of which a warehouse that has not been set up has none. */
    public States(Engine engine, boolean isSetUp) {
        this.engine = engine;
        if (isSetUp) {
            for (Row row : engine.query("SELECT name, state FROM %s ORDER BY name".formatted(PrivateSchema.OBJECTS))) {
                saved.put(row.text(0), row.text(1));
                states.put(row.text(0), Json.read(ObjectState.class, row.text(1)));
            }
        }
    }

    public static States of(Engine engine) {
        return new States(engine, PrivateSchema.exists(engine, engine.tables()));
    }

    public Optional<ObjectState> find(String name) {
        return Optional.ofNullable(states.get(name));
    }

    /** The object's state, which is blank if it has none yet. */
    public ObjectState get(String name) {
        return states.computeIfAbsent(name, absent -> {
            ObjectState state = new ObjectState();
            state.name = name;
            return state;
        });
    }

    public List<ObjectState> all() {
        return states.values().stream()
                .filter(state -> !state.is(ObjectKind.NONE))
                .toList();
    }

    public void forget(String name) {
        states.remove(name);
    }

    /** The next surrogate key of an object. Counters outlive undo and rebuilding, so no key is handed out twice. */
    public long nextKey(String name) {
        Long counted = counters.get(name);
        return counted != null
                ? counted
                : Math.max(
                        1,
                        engine.row("SELECT max(next_key) FROM %s WHERE name = %s"
                                        .formatted(PrivateSchema.COUNTERS, Sql.literal(name)))
                                .number(0));
    }

    /** Hands out that many keys, and returns the first. */
    public long takeKeys(String name, long count) {
        long first = nextKey(name);
        if (count > 0) {
            counters.put(name, first + count);
        }
        return first;
    }

    /** Writes what has changed, and keeps each former state for undo. */
    public void save(long run) {
        Map<String, @Nullable String> changed = new LinkedHashMap<>();
        saved.keySet().forEach(name -> changed.put(name, null));
        all().forEach(state -> changed.put(state.name, Json.write(state)));
        changed.entrySet().removeIf(entry -> Objects.equals(entry.getValue(), saved.get(entry.getKey())));
        if (!changed.isEmpty()) {
            engine.execute("INSERT INTO %s VALUES %s"
                    .formatted(
                            PrivateSchema.EARLIER_OBJECTS,
                            Sql.list(
                                    changed.keySet(),
                                    name -> "(%s, %s, %s)"
                                            .formatted(run, Sql.literal(name), Sql.literal(saved.get(name))))));
            overwrite(PrivateSchema.OBJECTS, changed, Sql::literal);
        }
        if (!counters.isEmpty()) {
            overwrite(PrivateSchema.COUNTERS, counters, String::valueOf);
        }
    }

    private <T extends @Nullable Object> void overwrite(
            TableName table, Map<String, T> values, Function<T, String> sql) {
        engine.execute("DELETE FROM %s WHERE name IN (%s)".formatted(table, Sql.list(values.keySet(), Sql::literal)));
        List<Map.Entry<String, T>> present = values.entrySet().stream()
                .filter(entry -> entry.getValue() != null)
                .toList();
        if (!present.isEmpty()) {
            engine.execute("INSERT INTO %s VALUES %s"
                    .formatted(
                            table,
                            Sql.list(
                                    present,
                                    entry -> "(" + Sql.literal(entry.getKey()) + ", " + sql.apply(entry.getValue())
                                            + ")")));
        }
    }

    public void rename(ObjectState state, String name) {
        states.remove(state.name);
        state.name = name;
        states.put(name, state);
    }
}
