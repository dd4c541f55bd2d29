package org.starwright.api;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.starwright.engine.Engine;
import org.starwright.engine.EngineException;
import org.starwright.engine.RowSink;
import org.starwright.error.Hints;
import org.starwright.error.StarwrightException;
import org.starwright.load.Loader;
import org.starwright.model.Definition;
import org.starwright.model.Model;
import org.starwright.model.Semantics;
import org.starwright.model.read.MetastoreReader;
import org.starwright.plan.Catalog;
import org.starwright.plan.UserSql;
import org.starwright.report.ModelTerms;
import org.starwright.report.Publication;
import org.starwright.report.Question;
import org.starwright.report.SemanticDescription;
import org.starwright.semantic.DataChecks;
import org.starwright.semantic.MeasureChecks;
import org.starwright.semantic.Metric;
import org.starwright.semantic.QuerySql;
import org.starwright.semantic.Resolver;
import org.starwright.semantic.SemanticModel;
import org.starwright.semantic.Sentences;
import org.starwright.semantic.Versions;
import org.starwright.semantic.publish.Publisher;
import org.starwright.state.States;

/** A project's shared dimensions and models. Nothing here changes the warehouse. */
public final class SemanticLayer {
    private final Model model;
    private final Warehouse warehouse;

    SemanticLayer(Model model, Warehouse warehouse) {
        this.model = model;
        this.warehouse = warehouse;
    }

    /** Streams the answer: the attributes and then the measures, sorted by the attributes with null last. */
    public void query(Question question, RowSink sink) {
        warehouse.read(engine -> {
            query(question, engine, sink, sql -> {});
            return true;
        });
    }

    /** The same on an open warehouse, once the SQL has passed an inspection. */
    void query(Question question, Engine engine, RowSink sink, Consumer<String> inspection) {
        String sql = sql(question, engine);
        inspection.accept(sql);
        asking(question, () -> {
            engine.stream(sql, sink);
            return true;
        });
    }

    ModelTerms terms(String name, Engine engine) {
        SemanticModel resolved = checked(List.of(definition(name)), engine).get(0);
        return new ModelTerms(
                resolved.name(),
                resolved.attributeNames(attribute -> !attribute.isHidden()),
                resolved.metrics().all().stream()
                        .filter(metric -> !metric.isHidden())
                        .map(Metric::name)
                        .toList());
    }

    /** The SQL that {@link #query} would run. */
    public String explain(Question question) {
        return warehouse.read(engine -> {
            String sql = sql(question, engine);
            asking(question, () -> engine.describe(sql));
            return sql;
        });
    }

    private String sql(Question question, Engine engine) {
        if (question.limit() != null && question.limit() < 0) {
            throw StarwrightException.model(
                    null, "--limit " + question.limit() + " is not a number of rows.", "Give 0 or more.");
        }
        return QuerySql.of(
                checked(List.of(definition(question.model())), engine).get(0), question, engine.parser());
    }

    private static <T> T asking(Question question, Supplier<T> work) {
        try {
            return work.get();
        } catch (EngineException refusal) {
            if ((question.where().isEmpty() && question.having().isEmpty())
                    || !(refusal.blamesTheSql() || refusal.reason().contains("Conversion Error"))) {
                throw refusal;
            }
            throw StarwrightException.model(
                    null,
                    "A condition of --where or --having cannot be tested: " + refusal.reason(),
                    "Write text in single quotes, as in --where \"customer.city = 'Paris'\". 'describe %s' lists the names."
                            .formatted(question.model()));
        }
    }

    private Definition definition(String name) {
        List<Definition> models = Resolver.models(model);
        return Resolver.named(models, name)
                .orElseThrow(() -> StarwrightException.model(
                        null,
                        "There is no fact or model named '" + name + "'.",
                        Hints.nearest(
                                name,
                                models.stream()
                                        .map(other -> other.name().text())
                                        .toList())));
    }

    /** Annotations that no run has seen yet are checked now, so that a false key never multiplies rows. */
    private List<SemanticModel> checked(List<Definition> definitions, Engine engine) {
        States states = States.of(engine);
        Resolver resolver = new Resolver(model, states, object -> true);
        List<SemanticModel> models =
                Resolver.loaded(() -> definitions.stream().map(resolver::model).toList());
        for (SemanticModel resolved : models) {
            new DataChecks(engine, new Versions(engine, states)).check(resolved);
            MeasureChecks.check(resolved, engine, new UserSql(model, engine.parser()));
        }
        return models;
    }

    /**
     * Writes models for another tool.
     *
     * @param name null for all models
     * @param format {@code mondrian}, {@code cube} or {@code malloy}
     * @param target whose tables the files point at; null for the warehouse's
     */
    public Publication publish(@Nullable String name, String format, Path folder, @Nullable String target) {
        String tool = format.toLowerCase(Locale.ROOT);
        if (!Semantics.FORMATS.contains(tool)) {
            throw StarwrightException.model(
                    null, "--format: there is no format '" + format + "'.", Hints.nearest(format, Semantics.FORMATS));
        }
        List<Definition> definitions = name == null ? Resolver.models(model) : List.of(definition(name));
        if (definitions.isEmpty()) {
            throw StarwrightException.model(
                    null, "There is nothing to publish.", "Add a fact, or an entry of 'models'.");
        }
        String title = definitions.size() == 1
                ? definitions.get(0).name().text()
                : Objects.toString(model.directory().getFileName(), "starwright");
        return warehouse.read(engine -> Publisher.publish(
                model,
                engine,
                checked(definitions, engine),
                title,
                tool,
                target,
                folder.toAbsolutePath().normalize()));
    }

    /** Every shared dimension and model, without its annotations. */
    public List<SemanticDescription> describe() {
        return Sentences.list(model);
    }

    /** The shared dimensions and models that have this name or this provider, with their annotations. */
    public List<SemanticDescription> describe(String name) {
        Predicate<Definition> concerned = definition ->
                definition.isNamed(name) || definition.providerOrName().equalsIgnoreCase(name);
        List<Definition> dimensions =
                Resolver.dimensions(model).stream().filter(concerned).toList();
        List<Definition> models =
                Resolver.models(model).stream().filter(concerned).toList();
        if (dimensions.isEmpty() && models.isEmpty()) {
            return new MetastoreReader(model.directory(), model.semantics().metastore())
                    .findForeign(name).map(Sentences::of).stream().toList();
        }
        Function<Resolver, List<SemanticDescription>> described = resolver -> Stream.concat(
                        dimensions.stream().map(resolver::dimension).map(Sentences::of),
                        models.stream().map(resolver::model).map(Sentences::of))
                .toList();
        return warehouse
                .read(engine -> {
                    States states = States.of(engine);
                    Catalog catalog = new Catalog(model, engine.parser());
                    return Resolver.ifLoaded(() -> described.apply(
                            new Resolver(model, states, object -> Loader.isCurrent(catalog, states, object))));
                })
                .orElseGet(() -> warehouse.rehearse(engine -> new Loader(model, engine)
                        .check(
                                List.of(),
                                context -> Resolver.loaded(() ->
                                        described.apply(new Resolver(model, context.states(), object -> true))))));
    }

    /** Whether an object of the model has the name, which a shared dimension or a model may have too. */
    public boolean isObject(String name) {
        return model.find(name).isPresent();
    }
}
