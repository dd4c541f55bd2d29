package org.starwright.semantic;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.starwright.error.Hints;
import org.starwright.error.Position;
import org.starwright.error.StarwrightException;
import org.starwright.model.Annotation;
import org.starwright.model.Annotation.Action;
import org.starwright.model.Annotation.Option;
import org.starwright.model.Definition;
import org.starwright.model.Enumeration;
import org.starwright.model.Fact;
import org.starwright.model.Located;
import org.starwright.model.Model;
import org.starwright.model.ModelObject;
import org.starwright.model.Semantics;
import org.starwright.model.StoredDimension;
import org.starwright.model.read.MetastoreReader;
import org.starwright.model.yaml.TextFile;
import org.starwright.state.ObjectState;
import org.starwright.state.States;

/** Fits shared dimensions and models to the objects that a warehouse holds. What cannot apply is a model error. */
public final class Resolver {
    private static final int MOST_BASES = 30;

    private final Model model;
    private final Semantics semantics;
    private final States states;
    private final Predicate<String> isReady;
    private final Map<String, SharedDimension> resolved = new HashMap<>();

    /** A provider that is not loaded. */
    static final class NotLoaded extends RuntimeException {
        private final String object;

        NotLoaded(String object) {
            super(object, null, false, false);
            this.object = object;
        }
    }

    /**
     * Prepares to resolve.
     *
     * @param isReady whether an object's state can be relied on
     */
    public Resolver(Model model, States states, Predicate<String> isReady) {
        this.model = model;
        this.semantics = model.semantics();
        this.states = states;
        this.isReady = isReady;
    }

    /** The project's own shared dimensions as they are written, with a blank one for each dimension that has none. */
    public static List<Definition> dimensions(Model model) {
        return withDefaults(
                model,
                model.semantics().sharedDimensions(),
                object -> Provider.isDimension(object) && !model.semantics().isCopy(object.name()));
    }

    /** The same for models and facts. */
    public static List<Definition> models(Model model) {
        return withDefaults(model, model.semantics().models(), object -> object instanceof Fact);
    }

    private static List<Definition> withDefaults(
            Model model, List<Definition> written, Predicate<ModelObject> hasDefault) {
        List<Definition> all = new ArrayList<>(written);
        for (ModelObject object : model.objects()) {
            if (hasDefault.test(object)
                    && object.header().stored()
                    && named(written, object.name()).isEmpty()) {
                all.add(blank(object));
            }
        }
        return all;
    }

    private static Definition blank(ModelObject object) {
        return Definition.of(Defaults.name(object), List.of());
    }

    public static Optional<Definition> named(List<Definition> definitions, String name) {
        for (Definition definition : definitions) {
            if (definition.isNamed(name)) {
                return Optional.of(definition);
            }
        }
        return Optional.empty();
    }

    /** The result, unless it needs an object that is not loaded. */
    public static <T> Optional<T> ifLoaded(Supplier<T> resolution) {
        try {
            return Optional.of(resolution.get());
        } catch (NotLoaded absent) {
            return Optional.empty();
        }
    }

    /** The result, or an error that says what to run first. */
    public static <T> T loaded(Supplier<T> resolution) {
        try {
            return resolution.get();
        } catch (NotLoaded absent) {
            throw StarwrightException.data(
                    null, absent.object + " is not in the warehouse yet.", "Load it with: starwright run");
        }
    }

    private Provider provider(Definition definition, String subject) {
        String name = definition.providerOrName();
        Position position = Objects.requireNonNullElse(definition.provider(), definition.name())
                .position();
        ModelObject owner = model.find(name)
                .orElseThrow(() -> StarwrightException.model(
                        position,
                        definition.provider() == null
                                ? subject + " has no 'provider'."
                                : "%s: its provider '%s' is no object of the model.".formatted(subject, name),
                        Hints.nearest(
                                name,
                                model.objects().stream().map(ModelObject::name).toList())));
        ObjectState state = states.find(name)
                .filter(found -> isReady.test(name) && !found.columns.isEmpty())
                .orElse(null);
        if (!owner.header().stored() || (state != null && state.table.isEmpty())) {
            throw StarwrightException.model(
                    position,
                    "%s: its provider %s is not stored.".formatted(subject, name),
                    "Remove 'store: false' from it, or from what it reads.");
        }
        if (state == null) {
            throw new NotLoaded(name);
        }
        return Provider.of(owner, state, semantics);
    }

    public SharedDimension dimension(Definition written) {
        String identity = written.name().text() + "\n" + written.providerOrName();
        SharedDimension dimension = resolved.get(identity);
        if (dimension == null) {
            Definition whole = whole(written, new ArrayList<>());
            dimension = SharedDimension.of(whole, provider(whole, SharedDimension.subject(whole)));
            resolved.put(identity, dimension);
        }
        return dimension;
    }

    /** A shared dimension laid over its base, or over the defaults of the dimension whose name it has. */
    private Definition whole(Definition written, List<String> path) {
        String subject = SharedDimension.subject(written);
        Located basedOn = written.basedOn();
        if (basedOn != null) {
            Definition base = base(written, basedOn, path);
            return over(base, written, Annotation.merge(base.annotations(), written.annotations()));
        }
        Provider provider = provider(written, subject);
        boolean hasDefaults = (Provider.isDimension(provider.owner()) && !semantics.isCopy(provider.name()))
                || provider.owner() instanceof Enumeration;
        Definition below = hasDefaults
                        && (written.isNamed(provider.name())
                                || written.annotations().isEmpty())
                ? Defaults.dimension(provider)
                : new Definition(
                        written.name(), Defaults.name(provider.owner()), null, null, null, List.of(), List.of());
        return over(below, written, Annotations.overDefaults(below.annotations(), written.annotations()));
    }

    private Definition base(Definition written, Located name, List<String> path) {
        String subject = SharedDimension.subject(written);
        boolean loops = path.contains(written.name().text());
        path.add(written.name().text());
        if (loops || path.size() > MOST_BASES) {
            throw StarwrightException.model(
                    name.position(),
                    "%s: 'based_on' forms a loop, or passes the limit of %s steps: %s."
                            .formatted(subject, MOST_BASES, String.join(" -> ", path)),
                    "Remove it from one of them.");
        }
        Optional<Definition> own = named(dimensions(model), name.text()).filter(other -> !written.isNamed(name.text()));
        if (own.isPresent()) {
            return whole(own.get(), path);
        }
        StoredDimension stored = semantics.bases().get(name.text().toLowerCase(Locale.ROOT));
        if (stored == null) {
            throw unknown(name, subject + " is based on");
        }
        return stored.definition();
    }

    private static Definition over(Definition below, Definition above, List<Annotation> annotations) {
        return new Definition(
                above.name(),
                above.provider() != null ? above.provider() : below.provider(),
                above.description() != null ? above.description() : below.description(),
                null,
                above.time() != null ? above.time() : below.time(),
                Stream.concat(below.hierarchies().stream(), above.hierarchies().stream())
                        .toList(),
                annotations);
    }

    private StarwrightException unknown(Located name, String lead) {
        Stream<Definition> stored = new MetastoreReader(model.directory(), semantics.metastore())
                .all().stream().map(StoredDimension::definition);
        return StarwrightException.model(
                name.position(),
                "%s '%s', which is no shared dimension of this project, or of another in the metastore."
                        .formatted(lead, name.text()),
                Hints.nearest(
                                name.text(),
                                Stream.concat(dimensions(model).stream(), stored)
                                        .map(other -> other.name().text())
                                        .distinct()
                                        .toList())
                        + " Another project's is there once that project has run.");
    }

    /** Another project's shared dimension, as it was when its members were copied. */
    private SharedDimension copy(String object) {
        StoredDimension latest = Objects.requireNonNull(semantics.copies().get(object));
        String copied = states.find(object)
                .map(state -> state.details.get(CopySource.DEFINITION))
                .orElseThrow(() -> new NotLoaded(object));
        Definition stored = copied.equals(latest.text())
                ? latest.definition()
                : new MetastoreReader(model.directory(), semantics.metastore())
                        .read(new TextFile(latest.definition().name().position().file(), copied))
                        .definition();
        return dimension(new Definition(
                stored.name(),
                new Located(object, stored.name().position()),
                stored.description(),
                null,
                null,
                stored.hierarchies(),
                stored.annotations()));
    }

    public SemanticModel model(Definition written) {
        String subject = SemanticModel.subject(written);
        Provider provider = provider(written, subject);
        Definition whole = written;
        if (provider.owner() instanceof Fact fact) {
            Definition defaults = Defaults.model(fact, provider);
            boolean amends =
                    written.isNamed(fact.name()) || written.annotations().isEmpty();
            whole = over(
                    defaults,
                    written,
                    amends
                            ? Annotations.overDefaults(defaults.annotations(), written.annotations())
                            : written.annotations());
        }
        List<Annotation> links = Annotations.doing(whole.annotations(), Action.LINK);
        Annotations.requireDistinctNames(links, subject);
        return SemanticModel.of(
                whole,
                provider,
                links.stream()
                        .map(link -> Link.of(link, provider, linked(link, provider, subject), subject))
                        .toList());
    }

    private SharedDimension linked(Annotation link, Provider rows, String subject) {
        Located name = Annotations.require(link, Option.SHARED, subject);
        String object = name.text().toLowerCase(Locale.ROOT);
        if (semantics.isCopy(object)) {
            return copy(object);
        }
        // A fact's own link leads to its dimension, even where a shared dimension of another provider has that name.
        boolean isFactLink = rows.state().links.stream()
                .anyMatch(stored ->
                        stored.dimension().equals(object) && stored.column().equals(link.text(Option.FIELD)));
        return dimension(named(semantics.sharedDimensions(), object)
                .filter(written -> !isFactLink || written.providerOrName().equals(object))
                .or(() -> model.find(object)
                        .filter(owner -> Provider.isDimension(owner) || owner instanceof Enumeration)
                        .map(Resolver::blank))
                .orElseThrow(() -> unknown(name, subject + " links to")));
    }
}
