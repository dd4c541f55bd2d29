package org.starwright.load;

import java.time.Duration;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.starwright.engine.Engine;
import org.starwright.engine.EngineException;
import org.starwright.engine.TableName;
import org.starwright.erase.Eraser;
import org.starwright.error.StarwrightException;
import org.starwright.model.Dimension;
import org.starwright.model.Model;
import org.starwright.plan.Catalog;
import org.starwright.reference.Matcher;
import org.starwright.report.EraseReport;
import org.starwright.report.RunListener;
import org.starwright.report.RunReport;
import org.starwright.report.UndoReport;
import org.starwright.row.LookupTarget;
import org.starwright.row.RunContext;
import org.starwright.state.Audit;
import org.starwright.state.Journal;
import org.starwright.state.PrivateSchema;
import org.starwright.state.States;
import org.starwright.state.Undo;

/** Runs, plans and undoes, each in one transaction on an engine that the caller has opened. */
public final class Loader {
    /** When clocks go back an hour, the run's time waits for them. */
    private static final Duration CLOCK_CHANGE = Duration.ofHours(1);

    private final Model model;
    private final Engine engine;
    private final long startNanos = System.nanoTime();
    private final LocalDateTime startedAt;

    public Loader(Model model, Engine engine) {
        this.model = model;
        this.engine = engine;
        this.startedAt = LocalDateTime.now(model.timezone()).truncatedTo(ChronoUnit.MILLIS);
    }

    /** Loads what has changed, all or nothing. A failure other than a wrong model is listed in the audit table. */
    public RunReport run(RunOptions options, RunListener listener) {
        return commit("run", options, true, listener);
    }

    /** Creates and alters structures. */
    public RunReport deploy(RunOptions options, RunListener listener) {
        return commit("deploy", options, false, listener);
    }

    /** Does all that a run does, and keeps none of it. */
    public RunReport plan(RunOptions options, RunListener listener) {
        return rehearse(options, true, listener, null, run -> report(run, new Samples(run.context()).take()));
    }

    /** Fits the model to its sources' headers, keeps nothing, and gives what was found to a function. */
    public <T> T check(List<String> objects, Function<RunContext, T> result) {
        return rehearse(
                RunOptions.DEFAULT.only(objects.toArray(String[]::new)),
                false,
                RunListener.SILENT,
                null,
                run -> result.apply(run.context()));
    }

    /** Loads everything under an observer's eyes, gives the result to a function, and keeps nothing. */
    public <T> T observe(
            RunOptions options, RunListener listener, StepObserver observer, Function<RunContext, T> result) {
        engine.begin();
        try (Run run = new Run(context(options, true), listener, null)) {
            run.loadObserved(observer);
            return result.apply(run.context());
        } finally {
            engine.rollback();
        }
    }

    /** Takes an object as far as a preview needs, keeps nothing, and returns the warnings. */
    public List<String> preview(Preview preview) {
        Showing first = new Showing(preview, preview.hasty());
        try {
            List<String> warnings = show(first);
            if (!first.needsWholeSource()) {
                return warnings;
            }
        } catch (StarwrightException failure) {
            if (!first.needsWholeSource() || failure.category() == StarwrightException.Category.SYSTEM) {
                throw failure;
            }
        }
        return show(new Showing(preview, false));
    }

    private List<String> show(Showing showing) {
        return rehearse(
                RunOptions.DEFAULT.only(showing.request().owner()).allowingDeletes(),
                true,
                RunListener.SILENT,
                showing,
                run -> run.context().warnings());
    }

    /** Gives a dictionary, brought up to date with its sources, to a function, and keeps nothing. */
    public void withDictionary(String name, BiConsumer<Matcher, LookupTarget> user) {
        engine.begin();
        try (Run run = new Run(context(RunOptions.DEFAULT, true), RunListener.SILENT, null)) {
            run.loadAlone(name);
            user.accept(run.objects().matcher(name), run.objects().target(name));
        } finally {
            engine.rollback();
        }
    }

    private <T> T rehearse(
            RunOptions options,
            boolean withRows,
            RunListener listener,
            @Nullable Showing preview,
            Function<Run, T> result) {
        engine.begin();
        try (Run run = new Run(context(options, withRows, true), listener, preview)) {
            run.load(options);
            return result.apply(run);
        } finally {
            engine.rollback();
        }
    }

    private RunReport commit(String command, RunOptions options, boolean withRows, RunListener listener) {
        RunReport report;
        engine.begin();
        try (Run run = new Run(context(options, withRows), listener, null)) {
            RunContext context = run.context();
            run.load(options);
            report = report(run, List.of());
            context.states().save(report.run());
            context.journal().save();
            Audit audit = new Audit(engine);
            audit.addRun(report.run(), command, report.asOf(), startedAt, report.elapsed(), null);
            audit.addObjects(report.run(), report.objects());
        } catch (RuntimeException failure) {
            engine.rollback();
            listFailure(command, options, failure);
            throw failure;
        }
        engine.commit();
        List<String> done = new ArrayList<>(report.structures());
        try {
            Hooks.catchUp(model, engine, done);
        } catch (StarwrightException failure) {
            listener.committedAlone(completed(report, done));
            throw failure;
        }
        return completed(report, done);
    }

    private RunReport completed(RunReport report, List<String> done) {
        return new RunReport(
                report.run(), report.asOf(), elapsed(), report.objects(), done, report.warnings(), List.of());
    }

    private void listFailure(String command, RunOptions options, RuntimeException failure) {
        if (failure instanceof StarwrightException known && known.category() == StarwrightException.Category.MODEL) {
            return;
        }
        try {
            engine.begin();
            setUp();
            Audit audit = new Audit(engine);
            audit.addRun(
                    audit.nextRun(),
                    command,
                    Objects.requireNonNullElse(options.asOf(), startedAt),
                    startedAt,
                    elapsed(),
                    model.databases().redact(String.valueOf(failure.getMessage())));
            engine.commit();
        } catch (EngineException | StarwrightException unlisted) {
            // A full disk, say, which the first failure has told already.
            failure.addSuppressed(unlisted);
        }
    }

    public UndoReport undo() {
        engine.begin();
        UndoReport report;
        try {
            report = new Undo(engine).takeBack();
            Audit audit = new Audit(engine);
            audit.addRun(audit.nextRun(), "undo", report.asOf(), startedAt, elapsed(), null);
        } catch (RuntimeException failure) {
            engine.rollback();
            throw failure;
        }
        engine.commit();
        Hooks.catchUp(model, engine);
        return report;
    }

    /** Erases a member, lets targets and exports follow, and renews the file. The engine may only be closed afterwards. */
    public EraseReport erase(Dimension dimension, List<String> key) {
        engine.begin();
        EraseReport report;
        try {
            RunContext context = context(RunOptions.DEFAULT, true);
            long run = context.settings().run();
            Map<String, List<String>> blanked = new Eraser(context).erase(dimension, key);

            Run.noteVersions(context);
            context.states().save(run);
            context.journal().save();
            new Audit(engine).addRun(run, "erase", context.settings().asOf(), startedAt, elapsed(), null);
            report = new EraseReport(run, blanked, List.of(), context.warnings());
        } catch (RuntimeException failure) {
            engine.rollback();
            throw failure;
        }
        engine.commit();
        return new Traces(model, engine).remove(report);
    }

    private Set<TableName> setUp() {
        Set<TableName> tables = engine.tables();
        if (PrivateSchema.exists(engine, tables)) {
            return tables;
        }
        PrivateSchema.create(engine);
        return engine.tables();
    }

    private RunContext context(RunOptions options, boolean withRows) {
        return context(options, withRows, false);
    }

    private RunContext context(RunOptions options, boolean withRows, boolean rehearsal) {
        Catalog catalog = new Catalog(model, engine.parser());
        Set<TableName> tables = setUp();
        Audit audit = new Audit(engine);
        long run = audit.nextRun();
        LocalDateTime asOf = options.asOf() != null
                ? options.asOf()
                : audit.lastStart()
                        .filter(last -> last.isAfter(startedAt) && last.isBefore(startedAt.plus(CLOCK_CHANGE)))
                        .orElse(startedAt);
        return new RunContext(
                engine,
                catalog,
                new States(engine, true),
                new Journal(engine, run, tables),
                new RunContext.Settings(run, asOf, withRows, rehearsal, options.prune(), options.allowDeletes()));
    }

    private RunReport report(Run run, List<RunReport.Sample> samples) {
        RunContext context = run.context();
        return new RunReport(
                context.settings().run(),
                context.settings().asOf(),
                elapsed(),
                run.reports(),
                context.structures(),
                context.warnings(),
                samples);
    }

    private Duration elapsed() {
        return Duration.ofNanos(System.nanoTime() - startNanos);
    }

    /** Whether the warehouse holds an object as the model now defines it. */
    public static boolean isCurrent(Catalog catalog, States states, String name) {
        return states.find(name)
                .filter(state -> state.definition.equals(Triggers.definition(catalog, name)))
                .isPresent();
    }
}
