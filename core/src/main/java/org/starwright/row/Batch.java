package org.starwright.row;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.starwright.engine.Scratch;
import org.starwright.model.ObjectKind;
import org.starwright.plan.Dataset;
import org.starwright.plan.Field;
import org.starwright.source.Staged;
import org.starwright.sql.Sql;
import org.starwright.state.ObjectState;
import org.starwright.state.StoredRows;

/** One dataset's rows on their way through a run: what was read, the working rows, and which of them are valid. */
public final class Batch {
    private final RunContext context;
    private final Dataset dataset;
    private final Layout layout;
    private final List<Portion> portions;
    private final Staged staged;
    private final Work work;
    private final Refresh refresh;
    private final @Nullable StoredRows before;
    private final List<String> exclusions = new ArrayList<>();
    private final Set<String> exclusionReads = new LinkedHashSet<>();

    private String sentCondition = "true";
    private @Nullable Scratch repeated;
    private boolean complete;

    /**
     * Which stored rows are computed again.
     *
     * @param rows whether the working rows hold the stored ones, or each member's latest
     * @param pastRows whether they also hold each member's every row
     * @param redefined whether the model has changed, so that any stored value may
     * @param causes the objects whose changes in this run are all that can have made rows stale; empty if any row may be
     */
    public record Refresh(boolean rows, boolean pastRows, boolean redefined, Set<String> causes) {
        /** Whether the working rows hold every stored row that no arriving one supersedes. */
        public boolean allRows() {
            return rows && causes.isEmpty();
        }
    }

    Batch(
            RunContext context,
            Dataset dataset,
            Layout layout,
            List<Portion> portions,
            Staged staged,
            Work work,
            Refresh refresh,
            @Nullable StoredRows before) {
        this.context = context;
        this.dataset = dataset;
        this.layout = layout;
        this.portions = portions;
        this.staged = staged;
        this.work = work;
        this.refresh = refresh;
        this.before = before;
        this.complete = !refresh.rows()
                && staged.familiar().isEmpty()
                && portions.stream().noneMatch(portion -> portion.reading() == Portion.Reading.GROWN);
    }

    public Dataset dataset() {
        return dataset;
    }

    public Layout layout() {
        return layout;
    }

    public List<Portion> portions() {
        return portions;
    }

    public Staged staged() {
        return staged;
    }

    public Work work() {
        return work;
    }

    public Refresh refresh() {
        return refresh;
    }

    /** The stored rows in the structure that they had before this run; empty for a new object. */
    public Optional<StoredRows> before() {
        return Optional.ofNullable(before);
    }

    /** Whether rows were read from the source itself, so that absence from it can mean something. */
    public boolean readSource() {
        return context.settings().withRows()
                && portions.stream().anyMatch(portion -> portion.reading() != Portion.Reading.RETRIED);
    }

    /** The ranks of the appended files that are read anew, so that their stored rows give way. */
    public List<Long> rewrittenBatches() {
        return portions.stream()
                .filter(portion -> dataset.isAppended()
                        && (portion.reading() == Portion.Reading.AGAIN
                                || portion.reading() == Portion.Reading.REWRITTEN))
                .map(portion -> portion.file().batch())
                .toList();
    }

    /** Whether the valid rows are numbered from 1 without a gap. */
    public boolean isComplete() {
        return complete;
    }

    /** Whether the warehouse has kept all that the column is computed from. */
    public boolean canRecompute(String column) {
        return before != null
                && dataset.closure(List.of(column)).stream()
                        .allMatch(name -> layout.sourceOf(name)
                                .map(source -> before.findInput(name, source).isPresent())
                                .orElse(true));
    }

    /** Whether the stored rows get their translated keys afresh. A member's must, in all its observations at once. */
    public boolean mendsKeys() {
        return dataset.hasTranslatedKey()
                && (dataset.is(ObjectKind.DIMENSION) ? refresh.pastRows() : refresh.allRows())
                && dataset.key().stream().allMatch(this::canRecompute);
    }

    /** A key column's value, as it is matched. */
    public String folded(String column, String value) {
        return Work.folded(value, work.type(column), dataset.ignoresCase());
    }

    /** Takes the rows for which the condition holds out of the valid ones. */
    void exclude(String condition, Collection<String> reads) {
        exclusions.add(condition);
        exclusionReads.addAll(reads);
        complete = false;
    }

    void exclude(Scratch rows) {
        if (!rows.isEmpty()) {
            exclude("_row IN (SELECT _row FROM " + rows + ")", List.of());
        }
    }

    /** Marks the rows that are left as those that the source sent, though some may yet prove bad or repeated. */
    void markSent() {
        sentCondition = Sql.all(exclusions, condition -> "NOT (" + condition + ")");
    }

    void markRepeated(Scratch classified) {
        repeated = classified;
    }

    /** A relation of the good arriving rows that share their key, the superseded ones included, if any may. */
    public Optional<String> sharingKeys(Collection<String> columns) {
        return Optional.ofNullable(repeated)
                .map(rows -> where(
                        "%s AND _row IN (SELECT _row FROM %s WHERE NOT _conflicts)".formatted(Work.ARRIVING, rows),
                        columns));
    }

    /** A relation of the valid rows of one origin, with at least these columns and {@code _row}. */
    public String valid(String origin, Collection<String> columns) {
        return where(origin + " AND " + Sql.all(exclusions, condition -> "NOT (" + condition + ")"), columns);
    }

    /** A relation of the arriving rows that pass the filter, the rejected and repeated ones included. */
    public String sent(Collection<String> columns) {
        return where(Work.ARRIVING + " AND " + sentCondition, columns);
    }

    private String where(String condition, Collection<String> columns) {
        return "(SELECT * FROM %s w WHERE %s)"
                .formatted(
                        work.select(Stream.concat(columns.stream(), exclusionReads.stream())
                                .toList()),
                        condition);
    }

    /** The relation's columns in the types that the table has, followed by further ones as they are. */
    public String asStored(String relation, ObjectState state, Collection<String> columns, Collection<String> further) {
        return "(SELECT %s FROM %s w)"
                .formatted(
                        Stream.concat(
                                        columns.stream()
                                                .distinct()
                                                .map(column -> Sql.as(
                                                        context.convert(
                                                                Sql.name(column),
                                                                work.type(column),
                                                                state.has(column)
                                                                        ? state.type(column)
                                                                        : work.type(column)),
                                                        column)),
                                        further.stream().map(Sql::name))
                                .collect(Collectors.joining(", ")),
                        relation);
    }

    /** Whether a rejected row leaves it unknown which keys the source sent. */
    public boolean hasUnreadableKeys() {
        return staged.unparsedCount() > 0
                || (!complete && context.engine().count(sent(dataset.key()) + " w WHERE " + lacksKey()) > 0);
    }

    public String lacksKey() {
        return Sql.any(dataset.requiredKey(), column -> Sql.name(column) + " IS NULL");
    }

    /** Holds for a stored working row in which a computed column has changed. */
    public String differsFromStored() {
        return refresh.redefined()
                ? "true"
                : Sql.any(
                        recomputed(),
                        column -> Sql.name(column) + " IS DISTINCT FROM "
                                + context.convert(
                                        Sql.name(Work.was(column)), work.type(Work.was(column)), work.type(column)));
    }

    /** The working columns that {@link #differsFromStored()} reads. */
    public List<String> comparedWithStored() {
        return recomputed().stream()
                .flatMap(column -> Stream.of(column, Work.was(column)))
                .toList();
    }

    private List<String> recomputed() {
        return layout.kept().stream()
                .filter(column -> work.has(Work.was(column)))
                .toList();
    }

    /** How many of a portion's rows could not be parsed. */
    public long unparsedRows(int portion) {
        return staged.unparsedSizes().get(portion);
    }

    /** A relation with this column of the rows that are valid as far as is known by now. */
    public String usable(String column) {
        boolean filters = work.has(Field.WHERE);
        List<String> reads = Stream.concat(
                        Stream.of(column, Staged.MISFIT),
                        filters ? Screening.filterReads(this).stream() : Stream.empty())
                .toList();
        return valid(
                Staged.MISFIT + " IS NULL" + (filters ? " AND NOT (" + Screening.filteredOut(this) + ")" : ""), reads);
    }
}
