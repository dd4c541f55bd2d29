package org.starwright.api;

import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.starwright.engine.Engine;
import org.starwright.engine.EngineException;
import org.starwright.error.MissingException;
import org.starwright.error.StarwrightException;
import org.starwright.explore.Confinement;
import org.starwright.explore.GridSink;
import org.starwright.explore.Members;
import org.starwright.explore.Outlines;
import org.starwright.explore.Pivots;
import org.starwright.explore.RowBrowser;
import org.starwright.explore.Sandbox;
import org.starwright.explore.StoredTables;
import org.starwright.model.Model;
import org.starwright.model.read.ModelReader;
import org.starwright.plan.Catalog;
import org.starwright.report.Grid;
import org.starwright.report.ModelTerms;
import org.starwright.report.Outline;
import org.starwright.report.PastRun;
import org.starwright.report.Pivot;
import org.starwright.report.Profile;
import org.starwright.report.QueryLimits;
import org.starwright.report.Question;
import org.starwright.report.RowPage;
import org.starwright.report.RowRequest;
import org.starwright.report.Timeline;
import org.starwright.semantic.Resolver;
import org.starwright.sql.Values;
import org.starwright.state.Audit;
import org.starwright.state.States;

/**
 * Looks into a project for a program that stays open. Every call reads with {@link Courtesy}, and so may throw
 * {@link BusyException}. A wrong name gives a {@link MissingException}. Any number of threads may share one.
 */
public final class Explorer {
    /** For the queries that are written here, and not by the caller. */
    private static final Duration OWN_QUERY_TIME = Duration.ofMinutes(1);

    private static final Duration CLOCK_INTERVAL = Duration.ofMillis(50);

    private static final Duration JUST_SEEN = Duration.ofMillis(500);

    private final Model model;
    private final Warehouse warehouse;
    private final SourceSamples samples;
    private volatile @Nullable Drawn drawn;

    private record Drawn(String generation, Outlines outlines, long seen) {}

    private Explorer(Model model) {
        this.model = model;
        this.warehouse = new Warehouse(model);
        this.samples = new SourceSamples(model, warehouse);
    }

    public static Explorer open(Path directory, ProjectOptions options) {
        return new Explorer(ModelReader.read(
                directory, options.environment(), options.variables(), options.injections(), options.takeOver()));
    }

    public Model model() {
        return model;
    }

    /** Does work on the read-only warehouse, which is an empty one before the first run. */
    public <T> T read(Function<Engine, T> work) {
        return warehouse.visit(work);
    }

    /** Whether a run or another program has the warehouse. */
    public boolean isBusy() {
        try {
            return read(engine -> false);
        } catch (BusyException busy) {
            return true;
        }
    }

    public Outline outline() {
        return read(this::draw).outlines().now();
    }

    /** The outline as it was last seen, which needs no warehouse. */
    public Optional<Outline> lastOutline() {
        return Optional.ofNullable(drawn).map(last -> last.outlines().now());
    }

    private Drawn draw(Engine engine) {
        String generation = generation(engine);
        Drawn last = drawn;
        Drawn now = new Drawn(
                generation,
                last != null && last.generation().equals(generation) ? last.outlines() : outlines(engine),
                System.nanoTime());
        drawn = now;
        return now;
    }

    private Outlines outlines(Engine engine) {
        Catalog catalog = new Catalog(model, engine.parser());
        States states = States.of(engine);
        Descriptions descriptions = new Descriptions(catalog, states);
        return new Outlines(engine, catalog, states, (name, rows) -> descriptions.of(name, rows, true));
    }

    /** Differs after every commit. */
    private static String generation(Engine engine) {
        return engine.tables().contains(Audit.RUNS)
                ? engine.row("SELECT count(*), max(started_at) FROM " + Audit.RUNS)
                        .values()
                        .toString()
                : "";
    }

    /**
     * A page of an object's rows.
     *
     * @param object for stored rows also an audit table, such as {@code audit.rejects}
     */
    public RowPage rows(String object, Stage stage, RowRequest request) {
        return rows(object, stage, request, false);
    }

    /** The same. If it is hasty, raw and valid rows may come from just the head of a large source. */
    public RowPage rows(String object, Stage stage, RowRequest request, boolean hasty) {
        return stage == Stage.STORED
                ? browse(object, rows -> rows.page(request))
                : samples.page(subject(object, stage, hasty), request, hasty);
    }

    /** Profiles the same rows. Unless it is to be exact, it takes a sample of many. */
    public Profile profile(String object, Stage stage, Map<String, String> filters, boolean exact, boolean hasty) {
        return stage == Stage.STORED
                ? browse(object, rows -> rows.profile(filters, exact))
                : samples.profile(subject(object, stage, hasty), filters, exact, hasty);
    }

    private <T> T browse(String object, Function<RowBrowser, T> work) {
        return bounded(engine -> work.apply(StoredTables.browse(engine, object)));
    }

    /** A hasty call mostly follows one for the outline, and then need not open the warehouse again. */
    private SourceSamples.Subject subject(String object, Stage stage, boolean hasty) {
        Drawn last = drawn;
        Drawn now = hasty && last != null && System.nanoTime() - last.seen() < JUST_SEEN.toNanos()
                ? last
                : read(this::draw);
        return new SourceSamples.Subject(now.outlines().now().object(object).name(), stage, now.generation());
    }

    /** The column of a dimension, calendar, clock or enumeration that facts' keys point to. */
    public String linkedColumn(String object) {
        return read(engine -> StoredTables.identity(engine, object));
    }

    public PastRun pastRun(long run) {
        return read(engine -> StoredTables.pastRun(engine, run));
    }

    /** See {@link Members#asOf}. */
    public RowPage members(String dimension, @Nullable LocalDateTime time, List<String> key, long offset, int limit) {
        return bounded(engine -> new Members(model, engine, dimension).asOf(time, key, offset, limit));
    }

    /** The key has one value for each of its columns, and an empty one stands for null. */
    public Timeline timeline(String dimension, List<String> key) {
        return bounded(engine -> new Members(model, engine, dimension).timeline(key));
    }

    /** The facts and models that can be asked. */
    public List<String> models() {
        return Resolver.models(model).stream()
                .map(definition -> definition.name().text())
                .toList();
    }

    public ModelTerms terms(String name) {
        requireModel(name);
        return read(engine -> new SemanticLayer(model, warehouse).terms(name, engine));
    }

    /** Answers a stranger's question, whose conditions are confined as {@link #sql} is. */
    public Grid query(Question question, QueryLimits limits) {
        requireModel(question.model());
        return within(limits.time(), hasConditions(question), engine -> answer(question, limits, engine));
    }

    /** See {@link Pivots#of}. */
    public Pivot pivot(Question question, @Nullable String across, boolean totals, QueryLimits limits) {
        requireModel(question.model());
        return within(
                limits.time(),
                hasConditions(question),
                engine -> Pivots.of(question, across, totals, part -> answer(part, limits, engine)));
    }

    private Grid answer(Question question, QueryLimits limits, Engine engine) {
        return GridSink.collect(
                limits.rows(),
                sink -> new SemanticLayer(model, warehouse).query(question, engine, sink, sql -> {
                    if (hasConditions(question)) {
                        confine(engine, sql);
                    }
                }));
    }

    private static boolean hasConditions(Question question) {
        return !question.where().isEmpty() || !question.having().isEmpty();
    }

    private void requireModel(String name) {
        if (models().stream().noneMatch(name::equalsIgnoreCase)) {
            throw MissingException.of("fact or model", name, models());
        }
    }

    /** Answers a stranger's SELECT, which can read the stored objects and the audit tables, and nothing else. */
    public Grid sql(String query, QueryLimits limits) {
        return within(limits.time(), true, engine -> {
            confine(engine, query);
            return GridSink.collect(limits.rows(), sink -> new Queries(model, engine).sql(query, sink));
        });
    }

    private void confine(Engine engine, String query) {
        if (model.spark() != null) {
            throw StarwrightException.model(
                    null,
                    "On Spark, SQL from a request is not run, since it cannot be kept from reading files.",
                    "Use 'starwright sql' or 'starwright query'.");
        }
        Confinement.check(engine, query, model);
    }

    private <T> T bounded(Function<Engine, T> work) {
        return within(OWN_QUERY_TIME, false, work);
    }

    /** A stranger's SQL runs in a {@link Sandbox}. */
    private <T> T within(Duration time, boolean isStrangers, Function<Engine, T> work) {
        return warehouse.visit(
                isStrangers ? Guests.Need.READ_ONLY : Guests.Need.READING, Warehouse.GUEST_WAIT, engine -> {
                    long deadline = System.nanoTime() + time.toNanos();
                    AtomicBoolean late = new AtomicBoolean();
                    Repetition clock = Repetition.every(CLOCK_INTERVAL, () -> {
                        if (System.nanoTime() - deadline > 0) {
                            late.set(true);
                            engine.cancel();
                        }
                    });
                    try (clock) {
                        return work.apply(isStrangers ? Sandbox.around(engine, model) : engine);
                    } catch (EngineException | StarwrightException failure) {
                        throw late.get()
                                ? StarwrightException.data(
                                        null,
                                        "The query was stopped at its time limit of "
                                                + Values.text(time.toMillis() / 1000.0) + " s.",
                                        "Narrow it, or use 'starwright sql' or 'starwright query', which have no limit.")
                                : failure;
                    }
                });
    }
}
