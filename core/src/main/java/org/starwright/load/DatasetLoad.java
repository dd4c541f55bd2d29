package org.starwright.load;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.starwright.dimension.DimensionStore;
import org.starwright.dimension.Observations;
import org.starwright.engine.Scratch;
import org.starwright.error.StarwrightException;
import org.starwright.fact.EarlyLinks;
import org.starwright.fact.FactStore;
import org.starwright.fact.LinkChecks;
import org.starwright.model.Dictionary;
import org.starwright.model.ObjectKind;
import org.starwright.model.Tree;
import org.starwright.plan.Dataset;
import org.starwright.plan.Field;
import org.starwright.plan.Step;
import org.starwright.row.BadRows;
import org.starwright.row.Batch;
import org.starwright.row.BatchBuilder;
import org.starwright.row.Deriver;
import org.starwright.row.LostMatches;
import org.starwright.row.Portion;
import org.starwright.row.Rejects;
import org.starwright.row.RunContext;
import org.starwright.row.Screening;
import org.starwright.row.Work;
import org.starwright.source.Staged;
import org.starwright.state.ObjectState;
import org.starwright.state.StoredColumn;
import org.starwright.store.TableStore;
import org.starwright.tree.TreeStore;

/** Takes one dataset through its steps: read, derive, check and store. */
final class DatasetLoad implements Member {
    private final Run run;
    private final RunContext context;
    private final GroupLoad group;
    private final Dataset dataset;
    private final ObjectState state;
    private final Triggers triggers;
    private final Staleness staleness;
    private final Rejects rejects;
    private final FamiliarRows familiarRows;
    private final Codes codes;

    /** Null for a dataset that only follows others in this run. */
    private final @Nullable Intake intake;

    private final Set<String> alsoRead = new HashSet<>();
    private Set<String> knownCodes = Set.of();
    private @Nullable Reading reading;
    private @Nullable Batch batch;

    /** The batch without erased values, once all its columns are computed. */
    private @Nullable Batch checked;

    private Screening.@Nullable Findings findings;
    private @Nullable LostMatches lostMatches;
    private @Nullable Scratch setAside;
    private boolean readsFamiliarRows;
    private boolean stored;
    private boolean stale;

    DatasetLoad(Run run, GroupLoad group, Dataset dataset, ObjectState state) {
        this.run = run;
        this.context = run.context();
        this.group = group;
        this.dataset = dataset;
        this.state = state;
        this.triggers = new Triggers(run, dataset.name(), state, group.names());
        this.staleness = new Staleness(context.catalog(), dataset, triggers, group.names());
        this.rejects = new Rejects(context, state);
        this.familiarRows = new FamiliarRows(context, dataset, state);
        this.codes = new Codes(context.catalog(), dataset, group);
        // What is appended is taken once in a run.
        this.intake = (run.onlyFollows(dataset.name())
                                || (dataset.isAppended() && run.overtaken().isCatchingUp()))
                        && dataset.isStored()
                ? null
                : new Intake(run, dataset, state);
    }

    @Override
    public boolean isStale() {
        stale = triggers.redefined()
                || staleness.exists()
                || (intake != null && (intake.hasNews() || run.readsWhole(dataset.name())))
                || (othersChanged() && (dataset.is(ObjectKind.TRANSLATION) || rejects.anyWaitsForOthers()))
                || (dataset.tree() != null && new TreeStore(context, dataset, state).needsOtherLevels());
        return stale;
    }

    private boolean othersChanged() {
        return context.catalog().followed(dataset.name()).stream().anyMatch(triggers::changed);
    }

    /** The rows as others may see them, which is without erased values. */
    Batch batch() {
        return checked != null ? checked : run.erasures().applyTo(Objects.requireNonNull(batch));
    }

    private void release() {
        Stream.of(batch, checked)
                .filter(Objects::nonNull)
                .forEach(rows -> rows.work().release());
    }

    /** The batch, if it has been read and is not stored yet. */
    Optional<Batch> pending() {
        return stored || batch == null ? Optional.empty() : Optional.of(batch());
    }

    boolean isStored() {
        return stored;
    }

    @Nullable
    Scratch setAside() {
        return setAside;
    }

    @Override
    public boolean perform(Step step) {
        if (step instanceof Step.Read) {
            read();
        } else if (step instanceof Step.Derive derive
                && batch != null
                && batch.layout().needs(derive.column())) {
            new Deriver(context, batch, group)
                    .derive(Objects.requireNonNull(dataset.fields().get(derive.column())));
        } else if (step instanceof Step.Check) {
            return check();
        } else if (step instanceof Step.Store) {
            store();
        }
        return true;
    }

    private void read() {
        knownCodes = codes.find();
        release();
        checked = null;
        if (reading == null) {
            BooleanSupplier leavesOut = () -> !readsFamiliarRows
                    && !readsEverything()
                    && !staleness.refresh(true).pastRows();
            reading = new Reading(
                    run,
                    dataset,
                    state,
                    portions(),
                    group,
                    knownCodes,
                    familiarRows.familiarity(leavesOut).orElse(null));
            if (intake != null) {
                intake.requireUntouched();
            }
        }
        boolean exists = dataset.isStored() && !state.columns.isEmpty();
        boolean readsSource =
                reading.portions().stream().anyMatch(portion -> portion.reading() != Portion.Reading.RETRIED);
        if (!readsSource && !dataset.isStored()) {
            throw StarwrightException.data(
                    dataset.rows().source().position(),
                    dataset.name() + " is needed, but it is not stored and its files are gone.",
                    "Put them back.");
        }
        if (exists && triggers.redefined() && context.settings().withRows() && !run.previews(dataset.name())) {
            LostSpellings.require(dataset, state, context.stored(state), reading);
        }
        if (!dataset.is(ObjectKind.FACT)) {
            context.engine().expectJoined(reading.staged().rows().rows());
        }
        Batch.Refresh refresh = exists && context.settings().withRows()
                ? staleness.refresh(readsSource)
                : new Batch.Refresh(false, false, triggers.redefined(), Set.of());
        if (intake != null && intake.readsHead() && (refresh.allRows() || !staleness.isLookedUpByGroup())) {
            // The stored rows would take far longer than the few that are shown.
            refresh = new Batch.Refresh(false, false, refresh.redefined(), Set.of());
        }
        batch = new BatchBuilder(
                        context,
                        dataset,
                        reading.layout(),
                        reading.portions(),
                        reading.staged(),
                        exists ? context.stored(state) : null)
                .build(refresh, columns -> Observations.selectAll(context, state, columns), setAside);
    }

    private boolean readsEverything() {
        return triggers.redefined()
                || !dataset.isStored()
                || !context.settings().withRows()
                || run.readsWhole(dataset.name())
                || staleness.needsSource()
                || (othersChanged() && knownCodes.stream().anyMatch(this::hasLostSpelling));
    }

    private boolean hasLostSpelling(String code) {
        return state.column(code)
                .filter(column -> column.role() == StoredColumn.Role.INPUT
                        && column.typeName().equals(state.recognisedTypes.get(column.origin()))
                        && !column.type().hasOneSpelling())
                .isPresent();
    }

    private List<Portion> portions() {
        boolean everything = readsEverything();
        boolean mayMend = triggers.redefined()
                || context.catalog().followed(dataset.name()).stream().anyMatch(triggers::mayHaveChanged);
        Retries retries =
                new Retries(dataset, rejects, mayMend && context.settings().withRows(), triggers.redefined());
        alsoRead.addAll(retries.files());
        return retries.after(
                intake == null ? List.of() : intake.portions(file -> everything || alsoRead.contains(file.label())),
                run.reader());
    }

    private boolean check() {
        Batch rows = batch();
        checked = rows;
        if (Objects.requireNonNull(reading).misreads(codes.find())) {
            forgetReading();
            return false;
        }
        if (dataset.hasSnapshots()
                && intake != null
                && alsoRead.addAll(intake.sharing(
                        extracts().values().stream().flatMap(List::stream).toList()))) {
            forgetReading();
            return false;
        }
        new LinkChecks(context, rows, group).add();
        Screening.Findings found = new Screening(context, rows).run();
        if (familiarRows.areMissed(rows, found.bad())) {
            readsFamiliarRows = true;
            forgetReading();
            return false;
        }
        if (!rows.portions().isEmpty()
                && new EarlyLinks(context, rows, found.checks()).provide(new Provision(run), group.names())) {
            if (dataset.sourceNeeds().isEmpty()) {
                run.overtaken().forget(List.of(dataset.name()));
            }
            if (staleness.needsSource()) {
                forgetReading();
            }
            return false;
        }
        findings = found;
        if (run.previews(dataset.name())) {
            new BadRows(context, rows, found).warnOfHidden();
        } else {
            new BadRows(context, rows, found).enforceTolerance(rejects.setAsideBefore(rows.portions()));
        }
        if (rejectsMoreThatOthersSaw(found.bad())) {
            return false;
        }
        lostMatches = new LostMatches(context, rows, group, triggers::mayHaveChanged, triggers::mayHaveLostRows);
        return true;
    }

    private void forgetReading() {
        batch().staged().release();
        reading = null;
        setAside = null;
    }

    /** A bad row must neither be looked up nor stand in for its stored row, so what was computed with it is done over. */
    private boolean rejectsMoreThatOthersSaw(Scratch bad) {
        if (bad.isEmpty()
                || !(staleness.isLookedUpByGroup() || (batch().refresh().rows() && dataset.is(ObjectKind.DIMENSION)))) {
            return false;
        }
        Scratch all = context.engine()
                .materialize(
                        "aside",
                        "SELECT _row, _origin FROM %s WHERE %s AND _check >= 0%s"
                                .formatted(
                                        bad,
                                        Work.ARRIVING,
                                        setAside == null ? "" : " UNION SELECT * FROM " + setAside));
        boolean more = all.rows() > (setAside == null ? 0 : setAside.rows());
        setAside = all;
        return more;
    }

    /** The snapshot times in each portion. */
    private Map<Long, List<String>> extracts() {
        return !dataset.hasSnapshots()
                ? Map.of()
                : context
                        .engine()
                        .query("SELECT DISTINCT _part, _time FROM %s w WHERE %s AND _time IS NOT NULL ORDER BY 1, 2"
                                .formatted(batch().work().select(List.of(Staged.PART, Field.TIME)), Work.ARRIVING))
                        .stream()
                        .collect(Collectors.groupingBy(
                                row -> row.number(0), Collectors.mapping(row -> row.text(1), Collectors.toList())));
    }

    private void store() {
        Batch rows = batch();
        // Rows that are not stored are computed whenever they are needed, but count only when something has changed.
        boolean counts = context.settings().withRows() && (stale || dataset.isStored());
        if (counts) {
            new Outcomes(context, rows).account(Objects.requireNonNull(findings), rejects, triggers.redefined());
        }
        state.key = dataset.key();
        if (!dataset.isStored()) {
            new Outcomes(context, rows).holdUnstored(run.objects(), state, counts);
        } else if (dataset.is(ObjectKind.DIMENSION)) {
            new DimensionStore(context, rows, state).store();
            familiarRows.forgetBad(rows, Objects.requireNonNull(findings));
        } else if (dataset.is(ObjectKind.FACT)) {
            new FactStore(context, rows, state, new Provision(run)).store();
        } else {
            TableStore.store(context, rows, state);
        }
        Tree tree = dataset.tree();
        if (tree != null && dataset.isStored()) {
            new TreeStore(context, dataset, state).store(tree);
        }
        Objects.requireNonNull(lostMatches).enforce();
        if (counts) {
            Objects.requireNonNull(reading).remember();
            if (intake != null) {
                intake.remember(rows, extracts());
            }
            state.loads++;
        }
        stored = true;
        if (dataset.owner() instanceof Dictionary dictionary
                && (dictionary.translation() == null || dataset.is(ObjectKind.TRANSLATION))) {
            run.objects().matcher(dictionary.name()).validate();
        }
    }

    @Override
    public void finish(boolean loaded) {
        // Only now, since the others in its group may have been reading these rows.
        if (batch != null) {
            release();
            batch.staged().release();
        }
        if (!loaded && intake != null) {
            intake.noteStamps();
        }
        // A follower that needs its source again must still find the change at its own next load.
        if (context.settings().withRows()
                && (intake != null || (!staleness.needsSource() && !rejects.anyWaitsForOthers()))) {
            triggers.settle();
        }
    }
}
