package org.starwright.semantic;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.starwright.engine.Engine;
import org.starwright.error.StarwrightException;
import org.starwright.load.RunHook;
import org.starwright.model.Definition;
import org.starwright.model.Model;
import org.starwright.model.Semantics;
import org.starwright.row.RunContext;
import org.starwright.state.States;

/** Checks the annotations against what a run has made, and then saves the shared dimensions and what was injected. */
public final class SemanticHook implements RunHook {
    @Override
    public void verify(RunContext context, Set<String> loaded) {
        Model model = context.catalog().model();
        Resolver resolver = new Resolver(model, context.states(), loaded::contains);
        DataChecks checks = new DataChecks(
                context.engine(), new Versions(context.engine(), context.states(), context.journal()::version));
        boolean withRows = context.settings().withRows();
        MetastoreWriter metastore = new MetastoreWriter(model);
        for (Definition definition : Resolver.dimensions(model)) {
            Optional<SharedDimension> dimension = Resolver.ifLoaded(() -> resolver.dimension(definition));
            if (withRows && dimension.isPresent()) {
                checks.check(dimension.get());
            }
            metastore.requireFree(definition.name());
        }
        for (Definition definition : Resolver.models(model)) {
            Optional<SemanticModel> resolved = Resolver.ifLoaded(() -> resolver.model(definition));
            if (withRows && resolved.isPresent()) {
                checks.check(resolved.get());
                MeasureChecks.check(
                        resolved.get(), context.engine(), context.catalog().sql());
            } else if (resolved.isPresent()) {
                MeasureChecks.checkNames(resolved.get(), context.catalog().sql());
            }
        }
    }

    @Override
    public void catchUp(Model model, Engine engine, Consumer<String> notes) {
        keepInjected(model, notes);
        List<Definition> definitions = Resolver.dimensions(model);
        if (definitions.isEmpty()) {
            return;
        }
        States states = new States(engine, true);
        Resolver resolver = new Resolver(model, states, object -> true);
        Versions versions = new Versions(engine, states);
        MetastoreWriter metastore = new MetastoreWriter(model);
        for (Definition definition : definitions) {
            Optional<SharedDimension> sound = sound(definition, resolver, new DataChecks(engine, versions));
            if (sound.isPresent()) {
                metastore.save(sound.get(), engine, versions, notes);
            }
        }
    }

    /** After an undo or a run of other objects, a definition may not fit the warehouse. The run that loads it says why. */
    private static Optional<SharedDimension> sound(Definition definition, Resolver resolver, DataChecks checks) {
        try {
            Optional<SharedDimension> dimension = Resolver.ifLoaded(() -> resolver.dimension(definition));
            dimension.ifPresent(checks::check);
            return dimension;
        } catch (StarwrightException misfit) {
            return Optional.empty();
        }
    }

    private static void keepInjected(Model model, Consumer<String> notes) {
        Semantics.Injected injected = model.semantics().injected();
        if (injected == null) {
            return;
        }
        DefinitionText text = new DefinitionText(
                        "The annotations that --inject has brought. They are merged over the model; edit or remove them here.",
                        true)
                .addSection("shared_dimensions", injected.sharedDimensions())
                .addSection("models", injected.models());
        if (WholeFiles.write(model.directory().resolve(Semantics.INJECTED_FILE), text.toString())) {
            notes.accept("Keep the injected annotations in " + Semantics.INJECTED_FILE + ".");
        }
    }
}
