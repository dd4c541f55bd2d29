package org.starwright.row;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.starwright.engine.Scratch;
import org.starwright.model.Derivation;
import org.starwright.model.ObjectKind;
import org.starwright.plan.Dataset;
import org.starwright.plan.Field;
import org.starwright.plan.UserSql;
import org.starwright.source.Staged;
import org.starwright.sql.Column;
import org.starwright.sql.Sql;
import org.starwright.sql.SqlType;
import org.starwright.state.ObjectState;
import org.starwright.state.Retyping;
import org.starwright.state.StoredColumn;
import org.starwright.state.StoredRows;

/** Puts the staged rows, and the stored ones that are computed again, into one set of working rows. */
public final class BatchBuilder {

    private final RunContext context;
    private final Dataset dataset;
    private final Layout layout;
    private final List<Portion> portions;
    private final Staged staged;
    private final @Nullable StoredRows before;
    private final Map<String, SqlType> types = new LinkedHashMap<>();
    private final Map<String, String> arriving = new LinkedHashMap<>();
    private final Map<String, StoredColumn> fromStore = new LinkedHashMap<>();
    private final Map<NumberedInput, SqlType> numbered = new LinkedHashMap<>();
    private final PortionValues shared;

    public BatchBuilder(
            RunContext context,
            Dataset dataset,
            Layout layout,
            List<Portion> portions,
            Staged staged,
            @Nullable StoredRows before) {
        this.context = context;
        this.dataset = dataset;
        this.layout = layout;
        this.portions = portions;
        this.staged = staged;
        this.before = before;
        this.shared = new PortionValues(context.engine(), portions, staged);
    }

    /**
     * Builds the working rows.
     *
     * @param pastRows gives a SELECT of stored columns, under new names, from every row that a dimension has seen
     * @param setAside rows already found bad, as {@code _row} and {@code _origin}
     */
    public Batch build(
            Batch.Refresh wanted, Function<Map<String, StoredColumn>, String> pastRows, @Nullable Scratch setAside) {

        addBookkeeping();
        addInputs();
        staged.numberings().forEach(numbering -> takeNumbered(numbering, wanted.rows()));
        List<Scratch> held = new ArrayList<>();
        Optional<String> affected = !wanted.rows() || wanted.allRows() || before == null
                ? Optional.empty()
                : new Affected(context, dataset, before, wanted.causes())
                        .identities("(" + arrivingRows() + ")", staged.unfamiliarCount(), types);
        Batch.Refresh refresh = affected.isPresent()
                ? wanted
                : new Batch.Refresh(wanted.rows(), wanted.pastRows(), wanted.redefined(), Set.of());
        if (refresh.rows() && before != null) {
            addStoredValues(before);
        }
        List<String> selects = new ArrayList<>(List.of(arrivingRows()));
        long size = staged.rows().rows();
        if (refresh.rows() && before != null) {
            String condition = affected.isPresent()
                    ? before.isCurrent() + " AND " + among(affected.get(), held)
                    : notSuperseded(before, setAside, held);
            Scratch latest = context.engine().materializeNumbered("stored", before.select(fromStore, condition));
            selects.add(storedRows(latest, 1, size));
            size += latest.rows();
            held.add(latest);
            if (refresh.pastRows()) {
                Scratch past = context.engine().materializeNumbered("past", pastRows.apply(fromStore));
                selects.add(storedRows(past, 2, size));
                size += past.rows();
                held.add(past);
            }
        }
        Work work = new Work(
                context.engine(),
                "(" + String.join(" UNION ALL ", selects) + ")",
                types,
                size - staged.rows().rows() + staged.unfamiliarCount());
        numbered.forEach(
                (input, type) -> work.addNumbered(input, type, context.convert(input.text(), SqlType.TEXT, type)));
        held.forEach(work::holdStored);
        shared.table().ifPresent(work::hold);
        return new Batch(context, dataset, layout, portions, staged, work, refresh, before);
    }

    private String among(String identities, List<Scratch> held) {
        Scratch rows = context.engine().materialize("affected", identities);
        held.add(rows);
        ObjectState state = context.states().get(dataset.name());
        List<String> identity = state.identity;
        // Plain equality lets the engine skip the other rows before it decodes them.
        return "EXISTS (SELECT 1 FROM %s a WHERE %s)"
                .formatted(
                        rows,
                        state.requiredIdentity().isEmpty()
                                ? Sql.same("t", "a", identity)
                                : Sql.equal("t", "a", identity));
    }

    private void add(String column, SqlType type, String value) {
        types.put(column, type);
        arriving.put(column, value);
    }

    private void addBookkeeping() {
        add(Scratch.ROW, SqlType.INTEGER, "s._row");
        add(Work.ORIGIN, SqlType.INTEGER, "0");
        add(Staged.PART, SqlType.INTEGER, "s." + Staged.PART);
        add(Staged.MISFIT, SqlType.INTEGER, "s." + Staged.MISFIT);
        add(StoredRows.BATCH, SqlType.INTEGER, shared.value("batch"));
        add(StoredRows.LOAD, SqlType.INTEGER, shared.value("load"));
        add(Work.ORDINAL, SqlType.INTEGER, "s._row - " + shared.value("earlier"));
        if (staged.hasDigests()) {
            add(Staged.DIGEST, SqlType.INTEGER, "s." + Staged.DIGEST);
        }
    }

    private void addInputs() {
        Map<String, SqlType> read = staged.columns().stream().collect(Collectors.toMap(Column::name, Column::type));
        for (String input : layout.inputs()) {
            String source = layout.sourceOf(input).orElseThrow();
            Optional<StoredColumn> stored = before == null ? Optional.empty() : before.findInput(input, source);
            stored.ifPresent(column -> fromStore.put(input, column));
            SqlType type = read.get(input);
            if (type == null) {
                add(input, SqlType.TEXT, shared.value("file"));
                continue;
            }
            boolean declared = layout.spec(input)
                    .filter(spec -> spec.type() != null && !SqlType.ANY_DECIMAL.equals(spec.type()))
                    .isPresent();
            boolean followsSource =
                    declared || (dataset.isReplaced() && !portions.isEmpty() && !type.is(SqlType.Kind.UNTYPED));
            SqlType settled = followsSource
                    ? type
                    : stored.map(column -> Retyping.settle(column.type(), type)).orElse(type);
            add(input, settled, context.convert(Sql.qualified("s", input), type, settled));
        }
    }

    /** The text becomes a computed column. Stored rows have theirs without a number. */
    private void takeNumbered(Staged.Numbering numbering, boolean withStored) {
        NumberedInput input =
                new NumberedInput(numbering.input(), numbering.lexicon(), numbering.whole() && !withStored);
        numbered.put(input, Objects.requireNonNull(types.remove(input.name())));
        arriving.remove(input.name());
        Optional.ofNullable(fromStore.remove(input.name())).ifPresent(column -> fromStore.put(input.rest(), column));
        add(input.number(), SqlType.INTEGER, Sql.qualified("s", input.number()));
        add(input.rest(), SqlType.TEXT, Sql.qualified("s", input.name()));
    }

    private void addStoredValues(StoredRows stored) {
        for (String rank : List.of(StoredRows.BATCH, StoredRows.LOAD, Work.ORDINAL)) {
            stored.find(rank).ifPresent(column -> fromStore.put(rank, column));
        }
        for (StoredColumn column : stored.columns()) {
            boolean wanted = dataset.has(column.name())
                    ? column.role() != StoredColumn.Role.RETIRED
                    : column.role() == StoredColumn.Role.GENERATED;
            if (wanted
                    && stored.findObserved(column.name()).filter(column::equals).isPresent()) {
                fromStore.put(Work.was(column.name()), column);
                add(Work.was(column.name()), column.type(), Sql.cast("NULL", column.type()));
            }
        }
    }

    private String arrivingRows() {
        return "SELECT %s FROM %s"
                .formatted(
                        Sql.list(arriving.entrySet(), column -> Sql.as(column.getValue(), column.getKey())),
                        shared.newRows());
    }

    private String storedRows(Scratch rows, int origin, long rowsBefore) {
        return "SELECT %s FROM %s s"
                .formatted(
                        Sql.list(
                                types.keySet(),
                                column -> Sql.as(
                                        switch (column) {
                                            case Scratch.ROW -> "s._row + " + rowsBefore;
                                            case Work.ORIGIN -> Integer.toString(origin);
                                            default -> storedValue(column);
                                        },
                                        column)),
                        rows);
    }

    private String storedValue(String column) {
        StoredColumn stored = fromStore.get(column);
        SqlType type = Objects.requireNonNull(types.get(column));
        return stored == null
                ? Sql.cast("NULL", type)
                : context.convert(Sql.qualified("s", column), stored.type(), type);
    }

    /**
     * A condition that leaves out the members whose latest row arrives again or is overtaken, where the inputs alone tell. That spares
     * computing each member twice when a whole extract comes.
     */
    private String notSuperseded(StoredRows stored, @Nullable Scratch setAside, List<Scratch> held) {
        Field time = dataset.fields().get(Field.TIME);
        String timeInput = time == null || time.reads().size() != 1
                ? ""
                : time.reads().get(0).text();
        boolean plainTime = time == null
                || (time.spec().derivation() instanceof Derivation.Expression expression
                        && UserSql.text(expression.sql()).equals(Sql.name(timeInput))
                        && types.getOrDefault(timeInput, SqlType.TEXT).isMoment()
                        && fromStore.containsKey(Work.was(Field.TIME)));
        if (!dataset.is(ObjectKind.DIMENSION)
                || dataset.hasSnapshots()
                || dataset.has(Field.WHERE)
                || dataset.has(Field.DELETED)
                || !plainTime
                || staged.rows().isEmpty()
                || !fromStore.keySet().containsAll(dataset.key())
                || !fromStore.containsKey(StoredRows.LOAD)) {
            return stored.isCurrent();
        }
        String number = Work.was(dataset.surrogate());
        Map<String, StoredColumn> deciding = new LinkedHashMap<>(fromStore);
        deciding.keySet()
                .removeIf(column -> !dataset.key().contains(column)
                        && !Set.of(number, StoredRows.LOAD, Work.was(Field.TIME))
                                .contains(column));
        Scratch remaining = context.engine()
                .materialize(
                        "remaining",
                        "SELECT %s FROM (%s) s ANTI JOIN (SELECT * FROM (%s) a WHERE %s IS NULL%s) a ON %s AND a._load >= s._load%s"
                                .formatted(
                                        Sql.qualified("s", number),
                                        "SELECT * FROM (" + stored.select(deciding, stored.isCurrent()) + ") s"
                                                + (time == null
                                                        ? ""
                                                        : " WHERE " + Sql.name(Work.was(Field.TIME)) + " IS NOT NULL"),
                                        arrivingRows(),
                                        Staged.MISFIT,
                                        setAside == null ? "" : " AND _row NOT IN (SELECT _row FROM " + setAside + ")",
                                        Sql.all(
                                                dataset.key(),
                                                column -> Sql.qualified("a", column) + " = " + storedValue(column)),
                                        time == null
                                                ? ""
                                                : " AND %s >= %s"
                                                        .formatted(
                                                                Sql.qualified("a", timeInput),
                                                                Sql.qualified("s", Work.was(Field.TIME)))));
        held.add(remaining);
        return "%s IN (SELECT * FROM %s)".formatted(Sql.qualified("t", dataset.surrogate()), remaining);
    }
}
