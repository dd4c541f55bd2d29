package org.starwright.api;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.starwright.engine.Engine;
import org.starwright.engine.EngineException;
import org.starwright.engine.duckdb.DuckDb;
import org.starwright.error.Position;
import org.starwright.error.StarwrightException;
import org.starwright.load.Failures;
import org.starwright.load.Loader;
import org.starwright.load.Preview;
import org.starwright.model.Definition;
import org.starwright.model.Dimension;
import org.starwright.model.Fact;
import org.starwright.model.Located;
import org.starwright.model.Model;
import org.starwright.model.ModelObject;
import org.starwright.model.ReadOptions;
import org.starwright.model.Rows;
import org.starwright.model.Table;
import org.starwright.model.read.ModelReader;
import org.starwright.model.yaml.TextFile;
import org.starwright.plan.Catalog;
import org.starwright.report.SemanticDescription;
import org.starwright.row.RunContext;
import org.starwright.semantic.Resolver;
import org.starwright.semantic.SemanticModel;
import org.starwright.semantic.Sentences;
import org.starwright.semantic.SharedDimension;
import org.starwright.source.SourceFiles;
import org.starwright.source.SourceReader;
import org.starwright.state.ObjectState;
import org.starwright.state.States;
import org.starwright.state.StoredColumn;

/** A model whose files need not be saved yet, and what an editor must know of it. Nothing here changes the warehouse. */
public final class ModelDraft {
    private final Model model;
    private final Warehouse warehouse;

    /**
     * A column that an object has, or that its source offers.
     *
     * @param type empty for a source's column that nothing uses
     * @param generated whether the store adds it, as it does a surrogate key
     */
    public record Field(String name, String type, boolean stored, boolean generated) {}

    /** A shared dimension or a model with all annotations that hold for it, be they stated, inherited or default. */
    public record Annotated(Definition definition, SemanticDescription description) {}

    private ModelDraft(Model model) {
        this.model = model;
        this.warehouse = new Warehouse(model);
    }

    /** The function is given each model file as it is saved, and returns the text to read in its place. */
    public static ModelDraft read(Path directory, ProjectOptions options, UnaryOperator<TextFile> drafts) {
        return new ModelDraft(ModelReader.read(
                directory,
                options.environment(),
                options.variables(),
                options.injections(),
                options.takeOver(),
                drafts));
    }

    public Model model() {
        return model;
    }

    /** Validates the model against the sources' headers, and returns the warnings. */
    public List<String> check() {
        return warehouse.rehearse(engine -> new Loader(model, engine).check(List.of(), RunContext::warnings));
    }

    /** Validates a dictionary's entries, which a check of headers does not see. */
    public void checkEntries(String dictionary) {
        warehouse.rehearse(engine -> {
            new Loader(model, engine)
                    .withDictionary(model.object(dictionary, null).name(), (matcher, master) -> {});
            return true;
        });
    }

    public List<Field> fields(String object) {
        ObjectState state = state(object);
        ModelObject owner = model.object(object, null);
        Rows rows = ownRows(owner);
        boolean leavesSomeOut =
                rows != null && (rows.keep() != null || !rows.drop().isEmpty());
        return fields(state, leavesSomeOut ? sourceColumns(state) : List.of());
    }

    private static @Nullable Rows ownRows(ModelObject object) {
        if (object instanceof Table table) {
            return table.rows();
        }
        return object instanceof Dimension dimension
                ? dimension.rows()
                : object instanceof Fact fact ? fact.rows() : null;
    }

    /** The columns of an object's raw rows. */
    public List<String> sourceColumns(String object) {
        return sourceColumns(state(object));
    }

    /** Only a load remembers them. */
    private List<String> sourceColumns(ObjectState state) {
        List<String> columns = new ArrayList<>(state.sourceColumns.keySet());
        if (columns.isEmpty()) {
            Preview header = new Preview(state.name, true, true, (engine, rows) -> {
                rows.columns().stream().filter(name -> !name.startsWith("_")).forEach(columns::add);
                return true;
            });
            warehouse.rehearse(engine -> new Loader(model, engine).preview(header));
        }
        return columns;
    }

    private ObjectState state(String object) {
        String name = model.object(object, null).name();
        return fitted(
                List.of(name),
                (states, isReady) -> Optional.of(name).filter(isReady).map(states::get));
    }

    private static List<Field> fields(ObjectState state, List<String> sourceColumns) {
        Map<String, Field> fields = new LinkedHashMap<>();
        for (StoredColumn column : state.columns) {
            if (!column.name().startsWith("_") && column.role() != StoredColumn.Role.RETIRED) {
                fields.putIfAbsent(
                        column.name(),
                        new Field(
                                column.name(),
                                column.type().toString(),
                                column.in(StoredColumn.Place.TABLE),
                                column.role() == StoredColumn.Role.GENERATED));
            }
        }
        sourceColumns.stream()
                .filter(column -> state.columns.stream()
                        .noneMatch(stored -> stored.origin().equals(column)))
                .forEach(column -> fields.putIfAbsent(column, new Field(column, "", false, false)));
        return List.copyOf(fields.values());
    }

    public Annotated sharedDimension(Definition written) {
        return resolved(written, resolver -> {
            SharedDimension dimension = resolver.dimension(written);
            return new Annotated(dimension.definition(), Sentences.of(dimension));
        });
    }

    public Annotated semanticModel(Definition written) {
        return resolved(written, resolver -> {
            SemanticModel resolved = resolver.model(written);
            return new Annotated(resolved.definition(), Sentences.of(resolved));
        });
    }

    private Annotated resolved(Definition written, Function<Resolver, Annotated> resolution) {
        return fitted(
                model.find(written.providerOrName()).stream()
                        .map(ModelObject::name)
                        .toList(),
                (states, isReady) -> Resolver.ifLoaded(() -> resolution.apply(new Resolver(model, states, isReady))));
    }

    /**
     * Answers from what the warehouse remembers, where that is as the model has it, and else from the sources' headers.
     * Fitting the model to the warehouse comes last, since it takes longer and must wait for a run.
     */
    private <T> T fitted(List<String> objects, BiFunction<States, Predicate<String>, Optional<T>> question) {
        Function<RunContext, Optional<T>> asking = context -> question.apply(context.states(), object -> true);
        Function<Engine, Optional<T>> fromHeaders = engine -> new Loader(model, engine)
                .check(objects, asking)
                .or(() -> new Loader(model, engine).check(List.of(), asking));
        return remembered(question)
                .or(() -> {
                    try {
                        return apart(fromHeaders);
                    } catch (StarwrightException sourceIsGone) {
                        return warehouse.rehearse(fromHeaders);
                    }
                })
                .orElseThrow(() -> StarwrightException.data(null, "The columns are not known yet.", "Run first."));
    }

    private <T> Optional<T> remembered(BiFunction<States, Predicate<String>, Optional<T>> question) {
        try {
            return warehouse.read(engine -> {
                States states = States.of(engine);
                Catalog catalog = new Catalog(model, engine.parser());
                return question.apply(states, object -> Loader.isCurrent(catalog, states, object));
            });
        } catch (BusyException running) {
            return Optional.empty();
        }
    }

    /** A file's columns, by the names that a model gives them. */
    public List<String> columnsOfFile(String path) {
        return apart(engine -> {
            try (SourceReader reader = new SourceReader(engine)) {
                return SourceFiles.match(model.directory(), new Located(path, new Position(path, 0))).stream()
                        .limit(1)
                        .flatMap(file -> reader.file(path, file, ReadOptions.NONE).columns().stream())
                        .toList();
            }
        });
    }

    private <T> T apart(Function<Engine, T> work) {
        try (Engine engine = DuckDb.inMemory(model.timezone())) {
            return work.apply(engine);
        } catch (EngineException failure) {
            throw model.databases().redact(Failures.explain(failure, null, "The sources could not be read"));
        }
    }
}
