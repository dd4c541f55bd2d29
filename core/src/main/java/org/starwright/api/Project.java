package org.starwright.api;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.starwright.engine.Engine;
import org.starwright.engine.EngineException;
import org.starwright.engine.RowSink;
import org.starwright.engine.duckdb.DuckDb;
import org.starwright.erase.Eraser;
import org.starwright.erase.Erasures;
import org.starwright.error.Hints;
import org.starwright.error.StarwrightException;
import org.starwright.generate.Generator;
import org.starwright.generate.RowFiles;
import org.starwright.load.Failures;
import org.starwright.load.Loader;
import org.starwright.load.Preview;
import org.starwright.load.RunOptions;
import org.starwright.model.Dictionary;
import org.starwright.model.Dimension;
import org.starwright.model.Model;
import org.starwright.model.ModelObject;
import org.starwright.model.read.ModelReader;
import org.starwright.plan.Catalog;
import org.starwright.plan.Dataset;
import org.starwright.report.EraseReport;
import org.starwright.report.GeneratedPlans;
import org.starwright.report.ObjectDescription;
import org.starwright.report.RestoreReport;
import org.starwright.report.RunListener;
import org.starwright.report.RunReport;
import org.starwright.report.UndoReport;
import org.starwright.row.RunContext;
import org.starwright.state.Move;
import org.starwright.state.ObjectState;
import org.starwright.state.States;
import org.starwright.state.Undo;

/**
 * A project folder and its model. It holds the warehouse open only while a method runs. Every failure that a user can
 * mend is a {@link StarwrightException}.
 */
public final class Project {
    /** The folder in a project where plans usually go. */
    public static final String PLANS = RowFiles.USUAL_FOLDER;

    private final Model model;
    private final Warehouse warehouse;

    /** An engine that is in use without the warehouse. */
    private volatile @Nullable Engine apart;

    private Project(Model model) {
        this.model = model;
        this.warehouse = new Warehouse(model);
    }

    public static Project open(Path directory) {
        return open(directory, ProjectOptions.DEFAULT);
    }

    /** Reads the folder's model. */
    public static Project open(Path directory, ProjectOptions options) {
        return new Project(ModelReader.read(
                directory, options.environment(), options.variables(), options.injections(), options.takeOver()));
    }

    /** Validates the model against the sources' headers, writes nothing, and returns the warnings. */
    public List<String> check() {
        return warehouse.rehearse(engine -> new Loader(model, engine).check(List.of(), RunContext::warnings));
    }

    /** Loads everything that has changed, all or nothing. */
    public RunReport run() {
        return run(RunOptions.DEFAULT, RunListener.SILENT);
    }

    /** Loads what has changed, all or nothing. */
    public RunReport run(RunOptions options, RunListener listener) {
        return warehouse.write(engine -> new Loader(model, engine).run(options, listener));
    }

    /** Does all that {@link #run} would, and then keeps none of it. */
    public RunReport plan(RunOptions options, RunListener listener) {
        return warehouse.rehearse(engine -> new Loader(model, engine).plan(options, listener));
    }

    /** Creates and alters structures, and loads nothing. */
    public RunReport deploy(RunOptions options, RunListener listener) {
        return warehouse.write(engine -> new Loader(model, engine).deploy(options, listener));
    }

    /** Takes back the last run that changed anything. */
    public UndoReport undo() {
        if (!warehouse.exists()) {
            throw Undo.nothingToUndo();
        }
        return warehouse.write(engine -> new Loader(model, engine).undo());
    }

    /** Blanks a member's personal columns everywhere and for good. The key has one value for each of its columns. */
    public EraseReport erase(String dimension, List<String> key) {
        Dimension found = Eraser.dimensionOf(model, dimension);
        if (!warehouse.exists()) {
            throw Eraser.notLoaded(found);
        }
        return warehouse.write(engine -> new Loader(model, engine).erase(found, key));
    }

    /** Writes the SQL of a first run into a folder, and leaves the warehouse alone. */
    public GeneratedPlans generate(Path folder, RunListener listener) {

        boolean mayBeErased = model.objects().stream()
                .anyMatch(object -> object instanceof Dimension dimension
                        && !dimension.personal().isEmpty());
        Set<String> withheld = mayBeErased ? warehouse.read(engine -> Erasures.concerned(model, engine)) : Set.of();
        try (Engine engine = DuckDb.inMemory(model.timezone())) {
            apart = engine;
            return new Generator(model, engine, folder, withheld).generate(listener);
        } catch (EngineException failure) {
            throw Failures.explain(failure, null, "The plans could not be made");
        } finally {
            apart = null;
        }
    }

    /** Copies the DuckDB warehouse to the model's Spark engine, whose catalog must be empty. */
    public RestoreReport move() {
        if (model.spark() == null) {
            throw StarwrightException.model(
                    null,
                    "'move' copies the warehouse to Spark, and the model's engine is DuckDB.",
                    "Set engine: { spark: ... } in the model, or in an environment that you name with --env.");
        }
        if (!Files.exists(model.warehouse())) {
            throw StarwrightException.data(
                    null, "There is no DuckDB warehouse to move.", "Name its file in the model's 'warehouse'.");
        }
        return warehouse.writeAlone(engine -> {
            try (Engine source = DuckDb.openReadOnly(model.warehouse(), model.timezone())) {
                return new Move(source, engine).perform();
            }
        });
    }

    public Jobs jobs() {
        return new Jobs(this, model, warehouse);
    }

    /** A line for each source and model file that there is now, which differs whenever the file's size or time does. */
    public Set<String> sourceStamps() {
        return SourceStamps.of(model);
    }

    public SemanticLayer semanticLayer() {
        return new SemanticLayer(model, warehouse);
    }

    public Targets targets() {
        return new Targets(model, warehouse);
    }

    /** Stops the call that another thread is making, which then changes nothing. */
    public void cancel() {
        warehouse.cancel();
        Engine engine = apart;
        if (engine != null) {
            engine.cancel();
        }
    }

    /** Streams an object's first rows. Without a stage: the stored ones if there are any, else the valid ones. */
    public List<String> preview(String object, @Nullable Stage stage, long limit, RowSink sink) {
        String name = nameOf(object);
        boolean shown = (stage == null || stage == Stage.STORED)
                && warehouse.read(engine -> {
                    Queries queries = new Queries(model, engine);
                    Optional<ObjectState> stored = queries.stored(States.of(engine), name);
                    stored.ifPresent(state -> queries.preview(state, limit, sink));
                    return stored.isPresent();
                });
        if (!shown && stage == Stage.STORED) {
            throw StarwrightException.data(
                    null, name + " is not stored in the warehouse.", "Run first, or preview it with --stage valid.");
        }
        return shown
                ? List.of()
                : warehouse.rehearse(engine ->
                        new Loader(model, engine).preview(new Preview(name, stage == Stage.RAW, limit, sink)));
    }

    /** An object's own name, or that of a dictionary's translation. */
    private String nameOf(String object) {
        return model.objects().stream()
                .filter(owner -> owner instanceof Dictionary dictionary && dictionary.translation() != null)
                .map(owner -> Dataset.translationOf(owner.name()))
                .filter(object::equalsIgnoreCase)
                .findFirst()
                .orElseGet(() -> model.object(object, null).name());
    }

    /** Every object, without its fields. */
    public List<ObjectDescription> describe() {
        return warehouse.read(engine -> {
            States states = States.of(engine);
            Descriptions descriptions = new Descriptions(new Catalog(model, engine.parser()), states);
            return model.objects().stream()
                    .map(object -> descriptions.of(object.name(), rowCount(engine, states, object.name()), false))
                    .toList();
        });
    }

    /** One object with its fields. Where it is not loaded as the model now has it, they come from its sources' headers. */
    public ObjectDescription describe(String object) {
        String name = nameOf(object);
        return warehouse
                .read(engine -> {
                    States states = States.of(engine);
                    Catalog catalog = new Catalog(model, engine.parser());
                    return Optional.of(name)
                            .filter(own -> Loader.isCurrent(catalog, states, own))
                            .map(own -> new Descriptions(catalog, states).of(own, rowCount(engine, states, own), true));
                })
                .orElseGet(() -> warehouse.rehearse(engine -> {
                    Long rows = rowCount(engine, States.of(engine), name);
                    return new Loader(model, engine)
                            .check(
                                    List.of(name.replaceFirst("\\..*", "")),
                                    context ->
                                            new Descriptions(context.catalog(), context.states()).of(name, rows, true));
                }));
    }

    private static @Nullable Long rowCount(Engine engine, States states, String name) {
        return states.find(name)
                .filter(state -> !state.table.isEmpty())
                .map(state -> engine.count(state.tableName().toString()))
                .orElse(null);
    }

    /** Streams a query's result. The warehouse is opened read-only. */
    public void sql(String query, RowSink sink) {
        warehouse.read(engine -> {
            new Queries(model, engine).sql(query, sink);
            return true;
        });
    }

    /** Streams the master row for one value, by the dictionary's sources as they are now. A value that it lacks is an error. */
    public void translate(String dictionary, String value, @Nullable String system, RowSink sink) {
        ModelObject object = model.object(dictionary, null);
        if (!(object instanceof Dictionary)) {
            throw StarwrightException.model(
                    null,
                    object.name() + " is no dictionary.",
                    Hints.nearest(
                            dictionary,
                            model.objects().stream()
                                    .filter(Dictionary.class::isInstance)
                                    .map(ModelObject::name)
                                    .toList()));
        }
        warehouse.rehearse(engine -> {
            new Loader(model, engine)
                    .withDictionary(
                            object.name(),
                            (matcher, master) ->
                                    new Queries(model, engine).translate(matcher, master, value, system, sink));
            return true;
        });
    }
}
