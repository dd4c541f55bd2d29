package org.starwright.row;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.starwright.engine.Engine;
import org.starwright.engine.Scratch;
import org.starwright.plan.Field;
import org.starwright.sql.Column;
import org.starwright.sql.Sql;
import org.starwright.sql.SqlType;

/**
 * A dataset's working rows during a run: the arriving ones, and any stored ones that are computed again. Computed
 * columns are layers of SQL over them, and a query pays only for the layers that its columns need.
 */
public final class Work {
    /** Tells the kinds of working row apart. */
    public static final String ORIGIN = "_origin";

    /** A row from the source. */
    public static final String ARRIVING = ORIGIN + " = 0";

    /** A stored row, or a member's latest, with its lookups made afresh. */
    public static final String REFRESHED = ORIGIN + " = 1";

    /** One of a member's past rows, computed again from what it looked up at its time. */
    public static final String MENDED = ORIGIN + " = 2";

    /** An appended row's place in its file. */
    public static final String ORDINAL = "_ordinal";

    private final Engine engine;
    private final Map<String, SqlType> types = new LinkedHashMap<>();
    private final Map<String, Layer> layers = new LinkedHashMap<>();
    private final Map<String, Integer> levels = new HashMap<>();
    private final List<RowCheck> checks = new ArrayList<>();
    private final List<Scratch> scratches = new ArrayList<>();
    private final Map<List<String>, Boolean> repeats = new HashMap<>();
    private final Map<String, Scratch> translations = new HashMap<>();
    private final Map<String, NumberedInput> numbered = new LinkedHashMap<>();
    private final Map<String, List<String>> excuses = new HashMap<>();
    private final Map<String, Boolean> ascents = new HashMap<>();
    private final String base;
    private final long size;
    private boolean onlyArriving = true;

    /**
     * Computed columns that share their joins. The rows below have the alias {@code w}.
     *
     * @param rebinds a column whose name, in this layer's SQL, stands for the source's value
     */
    public record Layer(
            Map<String, String> outputs,
            Set<String> reads,
            String joins,
            @Nullable String rebinds) {}

    public Work(Engine engine, String relation, Map<String, SqlType> types, long size) {
        this.size = size;
        this.engine = engine;
        this.base = relation;
        this.types.putAll(types);
    }

    /** The stored value of a computed column, in a stored row. */
    public static String was(String column) {
        return "_was_" + column;
    }

    /** At most how many rows there are. */
    long size() {
        return size;
    }

    public boolean has(String column) {
        return types.containsKey(column);
    }

    public SqlType type(String column) {
        return Objects.requireNonNull(types.get(column), column);
    }

    public Map<String, SqlType> types() {
        return Collections.unmodifiableMap(types);
    }

    public void add(String column, SqlType type, String value, Collection<String> reads) {
        add(new Layer(Map.of(column, value), new LinkedHashSet<>(reads), "", null), Map.of(column, type));
    }

    public void add(Layer layer, Map<String, SqlType> outputTypes) {
        int level = 1
                + layer.reads().stream()
                        .mapToInt(read -> levels.getOrDefault(read, 0))
                        .max()
                        .orElse(0);
        for (String output : layer.outputs().keySet()) {
            layers.put(output, layer);
            levels.put(output, level);
        }
        types.putAll(outputTypes);
    }

    void addNumbered(NumberedInput input, SqlType type, String text) {
        add(
                new Layer(Map.of(input.name(), text), new LinkedHashSet<>(input.columns()), input.join(), null),
                Map.of(input.name(), type));
        if (type.equals(SqlType.TEXT)) {
            numbered.put(input.name(), input);
        }
    }

    /** The inputs whose texts are best left alone, by name. */
    public Map<String, NumberedInput> numbered() {
        return Collections.unmodifiableMap(numbered);
    }

    public void check(RowCheck check) {
        checks.add(check);
    }

    /** Lets a required column be null in the rows in which one of these columns is true. */
    void excuse(String column, List<String> flags) {
        excuses.put(column, flags);
    }

    List<String> excuses(String column) {
        return excuses.getOrDefault(column, List.of());
    }

    public List<RowCheck> checks() {
        return List.copyOf(checks);
    }

    /** Computes a query once, for as long as these rows last. */
    public Scratch hold(String purpose, String query) {
        return hold(engine.materialize(purpose, query));
    }

    public Scratch hold(Scratch scratch) {
        scratches.add(scratch);
        return scratch;
    }

    public void release() {
        scratches.forEach(engine::release);
        scratches.clear();
    }

    /** Whether any two rows share a key, whatever their origin and whether or not they are valid. */
    public boolean repeats(List<String> key, boolean ignoreCase) {
        return repeats.computeIfAbsent(
                key,
                columns -> (ignoreCase || type(key.get(0)).is(SqlType.Kind.INTEGER) || !ascends(key))
                        && hasDuplicates(key, ignoreCase, "true"));
    }

    /** The same among the arriving rows. */
    boolean arrivalsRepeat(List<String> key, boolean ignoreCase) {
        return repeats(key, ignoreCase) && (onlyArriving || hasDuplicates(key, ignoreCase, ARRIVING));
    }

    private boolean hasDuplicates(List<String> key, boolean ignoreCase, String rows) {
        return engine.hasDuplicates(
                "(SELECT %s FROM %s w WHERE %s)"
                        .formatted(
                                Sql.list(
                                        key,
                                        column -> Sql.as(folded(Sql.name(column), type(column), ignoreCase), column)),
                                select(key),
                                rows),
                key.stream().map(column -> new Column(column, type(column))).toList());
    }

    /** Whether each row's key is greater than the one before, as in many extracts. That is quicker to tell than repeats are. */
    public boolean ascends(List<String> key) {
        return onlyArriving
                && key.size() == 1
                && ascents.computeIfAbsent(key.get(0), column -> engine.ascends(select(key), column));
    }

    /** Notes that stored rows follow the arriving ones. */
    void holdStored(Scratch rows) {
        hold(rows);
        onlyArriving = false;
    }

    /** The form in which a key's value is matched. */
    public static String folded(String value, SqlType type, boolean ignoreCase) {
        return ignoreCase && type.is(SqlType.Kind.TEXT) ? "lower(" + value + ")" : value;
    }

    /** A relation of all rows that has at least these columns, {@code _row} and {@code _origin}. */
    public String select(Collection<String> columns) {
        Set<String> wanted = new LinkedHashSet<>(List.of(Scratch.ROW, ORIGIN));
        wanted.addAll(columns);
        return compose(wanted);
    }

    private String compose(Set<String> wanted) {
        int top = wanted.stream()
                .mapToInt(column -> levels.getOrDefault(column, 0))
                .max()
                .orElse(0);
        if (top == 0) {
            return "(SELECT %s FROM %s w)".formatted(Sql.names(wanted), base);
        }
        Set<String> below = new LinkedHashSet<>();
        Set<String> joins = new LinkedHashSet<>();
        Set<String> rebound = new LinkedHashSet<>();
        List<String> values = new ArrayList<>();
        for (String column : wanted) {
            Layer layer = layers.get(column);
            if (layer == null || levels.getOrDefault(column, 0) < top) {
                below.add(column);
                values.add(Sql.qualified("w", column));
                continue;
            }
            below.addAll(layer.reads());
            joins.add(layer.joins());
            if (layer.rebinds() != null) {
                rebound.add(layer.rebinds());
            }
            values.add(Sql.as(Objects.requireNonNull(layer.outputs().get(column)), column));
        }
        String rows = compose(below);
        if (!rebound.isEmpty()) {
            rows = "(SELECT *, %s FROM %s w)"
                    .formatted(Sql.list(rebound, column -> Sql.as(Sql.name(Field.original(column)), column)), rows);
        }
        return "(SELECT %s FROM %s w %s)".formatted(String.join(", ", values), rows, String.join(" ", joins));
    }

    /** Notes a translated column's map of {@code _value}, {@code _result} and {@code _rows}. */
    void translated(String column, Scratch map) {
        translations.put(column, map);
    }

    public Optional<Scratch> translations(String column) {
        return Optional.ofNullable(translations.get(column));
    }
}
