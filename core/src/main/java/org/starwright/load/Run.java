package org.starwright.load;

import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.starwright.engine.Scratch;
import org.starwright.erase.Erasures;
import org.starwright.error.StarwrightException;
import org.starwright.export.ExportHook;
import org.starwright.model.Model;
import org.starwright.model.ObjectKind;
import org.starwright.plan.Catalog;
import org.starwright.plan.Dataset;
import org.starwright.plan.Plan;
import org.starwright.plan.Planner;
import org.starwright.plan.Step;
import org.starwright.plan.UserSql;
import org.starwright.report.ObjectReport;
import org.starwright.report.RunListener;
import org.starwright.row.Batch;
import org.starwright.row.RunContext;
import org.starwright.row.Work;
import org.starwright.source.SourceFile;
import org.starwright.source.SourceReader;
import org.starwright.sql.Column;
import org.starwright.sql.Sql;

/** One pass over a plan, inside a transaction that the caller ends. Runs, plans, checks and previews are all this. */
final class Run implements AutoCloseable {
    private final RunContext context;
    private final Catalog catalog;
    private final SourceReader reader;
    private final Finished objects;
    private final RunListener listener;
    private final @Nullable Showing preview;
    private Plan plan = new Plan(List.of(), Set.of());
    private final Erasures erasures;
    private final Overtaken overtaken;
    private final HashingAhead hashing = new HashingAhead();
    private final Set<String> blankedRawStages = new HashSet<>();
    private @Nullable StepObserver observer;
    private int stepsDone;

    Run(RunContext context, RunListener listener, @Nullable Showing preview) {
        this.context = context;
        this.catalog = context.catalog();
        this.reader = new SourceReader(context.engine());
        this.objects = new Finished(this, context);
        this.listener = listener;
        this.preview = preview;
        this.erasures = new Erasures(context);
        this.overtaken = new Overtaken(this, context);
    }

    RunContext context() {
        return context;
    }

    Model model() {
        return catalog.model();
    }

    SourceReader reader() {
        return reader;
    }

    Finished objects() {
        return objects;
    }

    HashingAhead hashing() {
        return hashing;
    }

    Overtaken overtaken() {
        return overtaken;
    }

    Erasures erasures() {
        return erasures;
    }

    /** Sees that the raw stages which an object reads give no erased value. */
    void blankRawStages(String name) {
        for (String need : catalog.wholeNeeds(name)) {
            Dataset dataset = catalog.rawOf(need).orElse(null);
            if (dataset != null && blankedRawStages.add(need)) {
                blankRawStages(dataset.name());
                if (erasures.concern(dataset.name())) {
                    try {
                        objects.defineUnstored(need, erasures.applyToRaw(dataset, objects.relation(need)));
                    } catch (StarwrightException unreadable) {
                        // A step that does read this stage meets the same failure.
                        blankedRawStages.remove(need);
                    }
                }
            }
        }
    }

    /** Loads everything, and tells of each step. Nothing follows, and no expectation is checked. */
    void loadObserved(StepObserver steps) {
        observer = steps;
        plan = Planner.plan(catalog, List.of(), name -> false);
        for (Plan.Group group : plan.groups()) {
            steps.group(group.members());
            load(group);
        }
        steps.group(List.of());
        overtaken.catchUp(plan.groups());
        steps.group(List.of());
        new ExportHook().verify(context, Set.copyOf(names()));
    }

    void load(RunOptions options) {
        Deployment deployment = new Deployment(context);
        Set<String> asked = deployment.rebuild(options.rebuild());
        if (options.objects().isEmpty()) {
            asked.clear();
        }
        asked.addAll(options.objects());
        deployment.handleRemoved();
        plan = Planner.plan(
                catalog,
                asked,
                name -> preview == null
                        && context.settings().withRows()
                        && Loader.isCurrent(catalog, context.states(), name));
        if (preview != null) {
            preview(preview);
            return;
        }
        if (context.settings().withRows()) {
            hashing.start(context, datasetsRead());
        }
        plan.groups().forEach(this::load);
        overtaken.catchUp(plan.groups());
        names().forEach(deployment::handleRetired);
        if (context.settings().withRows()) {
            names().stream()
                    .filter(name -> catalog.kind(name) == ObjectKind.DICTIONARY)
                    .forEach(objects::listUnmatched);
        }
        new ExpectationCheck(this, names()).enforce();
        Hooks.verify(context, Set.copyOf(names()));
        noteVersions(context);
    }

    /** Gives each object that has been written to its new version. */
    static void noteVersions(RunContext context) {
        context.states()
                .all()
                .forEach(state -> context.journal().version(state.name).ifPresent(version -> state.version = version));
    }

    /** Loads an object and what it needs, and lets nothing follow. */
    void loadAlone(String name) {
        new Deployment(context).handleRemoved();
        plan = Planner.plan(catalog, List.of(name), other -> false);
        plan.groups().forEach(this::load);
    }

    private void load(Plan.Group group) {
        int done = stepsDone + group.steps().size();
        overtaken.forget(group.members());
        new GroupLoad(this, group).load(false);
        stepsDone = done;
    }

    /** The datasets whose sources the plan looks at, in its order. */
    private List<Dataset> datasetsRead() {
        return plan.groups().stream()
                .flatMap(group -> group.members().stream())
                .filter(name -> !onlyFollows(name))
                .flatMap(name -> catalog.findDataset(name).stream())
                .toList();
    }

    private List<String> names() {
        Set<String> planned = plan.groups().stream()
                .flatMap(group -> group.members().stream())
                .collect(Collectors.toSet());
        return catalog.names().stream().filter(planned::contains).toList();
    }

    Plan.Group groupOf(String name) {
        return plan.groups().stream()
                .filter(group -> group.members().contains(name))
                .findFirst()
                .orElseThrow();
    }

    /** Computes an object that is not stored, because another needs its rows. */
    void compute(String name) {
        new GroupLoad(this, groupOf(name)).load(true);
    }

    boolean onlyFollows(String name) {
        return plan.followers().contains(name) && objects.neededDays(name).isEmpty();
    }

    /** Whether all of a source is wanted, whatever has been loaded from it. */
    boolean readsWhole(String name) {
        return previews(name) || !objects.neededDays(name).isEmpty();
    }

    boolean previews(String name) {
        return preview != null && preview.request().object().equals(name);
    }

    Optional<Head> head(String name, Collection<SourceFile> files) {
        return preview == null ? Optional.empty() : preview.head(name, files);
    }

    private void preview(Showing showing) {
        Preview request = showing.request();
        String name = request.object();
        boolean raw = request.raw() && catalog.findDataset(name).isPresent();
        for (Plan.Group group : plan.groups()) {
            if (raw
                    && (group.members().contains(name)
                            || catalog.finishedNeeds(name).isEmpty())) {
                break;
            }
            load(group);
            if (group.members().contains(name)) {
                break;
            }
        }
        if (raw || catalog.findDataset(name).isEmpty()) {
            String rows =
                    objects.relation(raw ? UserSql.RAW + "." + name : name).toString();
            showing.show(context, rows, Column.names(context.engine().describe("SELECT * FROM " + rows)), List.of());
        }
    }

    /** Shows a batch's valid rows to the preview. */
    void show(Batch batch) {
        List<String> columns = batch.layout().stored();
        String rows = "(SELECT _row, %s FROM %s w)".formatted(Sql.names(columns), batch.valid(Work.ARRIVING, columns));
        Objects.requireNonNull(preview).show(context, rows, columns, List.of(Scratch.ROW));
    }

    void announce(Step step) {
        if (observer != null) {
            observer.step(step);
        }
        int total =
                plan.groups().stream().mapToInt(group -> group.steps().size()).sum();
        String action = step instanceof Step.Read
                ? "read"
                : step instanceof Step.Derive ? "compute" : step instanceof Step.Check ? "check" : "store";
        listener.step(step.object(), action, Math.min(stepsDone++, total - 1), total);
    }

    /** What was done to each object that was asked for, and to any other that changed. */
    List<ObjectReport> reports() {
        Set<String> asked = new HashSet<>(names());
        asked.removeAll(plan.followers());
        return Stream.concat(catalog.names().stream(), context.tallies().keySet().stream()).distinct().toList().stream()
                .filter(name -> kindOf(name) != ObjectKind.VIEW)
                .map(name -> context.tally(name).report(name, kindOf(name)))
                .filter(report ->
                        asked.contains(report.name()) || report.inserted() + report.updated() + report.deleted() > 0)
                .toList();
    }

    /** Also of an object that has left the model. */
    private ObjectKind kindOf(String name) {
        return catalog.names().contains(name)
                ? catalog.kind(name)
                : context.states().get(name).kind;
    }

    @Override
    public void close() {
        hashing.close();
        reader.close();
    }
}
