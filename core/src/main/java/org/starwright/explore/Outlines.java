package org.starwright.explore;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.starwright.engine.Engine;
import org.starwright.error.StarwrightException;
import org.starwright.load.FileNews;
import org.starwright.load.Loader;
import org.starwright.model.Databases;
import org.starwright.model.Fact;
import org.starwright.model.Located;
import org.starwright.model.Model;
import org.starwright.model.ObjectKind;
import org.starwright.model.Source;
import org.starwright.model.Target;
import org.starwright.plan.Catalog;
import org.starwright.plan.Dataset;
import org.starwright.report.ObjectDescription;
import org.starwright.report.Outline;
import org.starwright.source.SourceFile;
import org.starwright.source.SourceFiles;
import org.starwright.state.LoadedFile;
import org.starwright.state.ObjectState;
import org.starwright.state.States;

/** A project's {@link Outline} for one model and one state of the warehouse. Any number of threads may share it. */
public final class Outlines {
    private final Model model;
    private final Outline outline;
    private final Map<String, Input> inputs = new HashMap<>();
    private final Map<List<Object>, Boolean> compared = new ConcurrentHashMap<>();

    private record Input(List<Located> patterns, Map<String, LoadedFile> loaded) {}

    /** Describes an object that has this many rows. */
    public interface Describer {
        ObjectDescription describe(String name, @Nullable Long rows);
    }

    public Outlines(Engine engine, Catalog catalog, States states, Describer describer) {
        this.model = catalog.model();
        Map<String, Long> counts = counts(engine, states);
        List<Outline.Entry> entries = new ArrayList<>();
        for (String name : catalog.names()) {
            if (shown(catalog, name).equals(name)) {
                entries.add(entry(catalog, states, describer.describe(name, counts.get(name))));
            }
            if (catalog.findDataset(name)
                            .map(dataset -> dataset.rows().source())
                            .orElse(null)
                    instanceof Source.FilePatterns files) {
                Map<String, LoadedFile> loaded = new HashMap<>();
                states.get(name).files.forEach(file -> loaded.put(file.label(), file));
                inputs.put(shown(catalog, name), new Input(files.patterns(), loaded));
            }
        }
        this.outline = new Outline(entries, Origins.of(catalog, states, entries));
    }

    /** The outline, with the source files as they are now. */
    public Outline now() {
        return new Outline(
                outline.objects().stream()
                        .map(entry -> entry.state() == Outline.State.CURRENT && hasNews(inputs.get(entry.name()))
                                ? entry.in(Outline.State.FILES_CHANGED)
                                : entry)
                        .toList(),
                outline.origins());
    }

    private boolean hasNews(@Nullable Input input) {
        try {
            return input != null
                    && input.patterns().stream()
                            .flatMap(pattern -> SourceFiles.match(model.directory(), pattern).stream())
                            .anyMatch(file -> isNews(file, input.loaded().get(file.label())));
        } catch (StarwrightException unreadable) {
            return true;
        }
    }

    /** A path with a secret in it is remembered masked, and so cannot be compared. */
    private boolean isNews(SourceFile file, @Nullable LoadedFile known) {
        return known == null
                ? model.databases().redact(file.label()).equals(file.label())
                : compared.computeIfAbsent(List.of(file, known), pair -> FileNews.differs(file, known));
    }

    /** A view is not counted, since that would compute it. */
    private static Map<String, Long> counts(Engine engine, States states) {
        Map<String, Long> counts = new HashMap<>();
        for (ObjectState state : states.all()) {
            if (!state.table.isEmpty() && !state.is(ObjectKind.VIEW)) {
                counts.put(state.name, engine.count(state.tableName().toString()));
            }
        }
        return counts;
    }

    private static Outline.Entry entry(Catalog catalog, States states, ObjectDescription description) {
        String name = description.name();
        Optional<Dataset> dataset = catalog.findDataset(name);
        Optional<Dataset> read = dataset.or(() -> catalog.findDataset(Dataset.numbersOf(name)));
        return new Outline.Entry(
                description,
                state(catalog, states, name),
                catalog.owner(name).position(),
                dataset.map(Dataset::key).orElse(List.of()),
                read.map(rows -> source(catalog, rows)).orElse(null),
                Stream.of(
                                catalog.wholeNeeds(name),
                                read.map(Dataset::sourceNeeds).orElse(List.of()),
                                catalog.followed(name))
                        .flatMap(Collection::stream)
                        .map(need -> shown(catalog, need))
                        .filter(need -> !need.equals(name))
                        .distinct()
                        .toList(),
                dataset.map(Dataset::links).orElse(List.of()).stream()
                        .map(link -> new Outline.Link(
                                link.name().text(), link.dimension().text(), Located.texts(link.by())))
                        .toList(),
                catalog.owner(name) instanceof Fact fact
                        ? fact.measures().stream()
                                .map(measure -> measure.name().text())
                                .toList()
                        : List.of(),
                catalog.model().databases().targets().values().stream()
                        .filter(target -> target.tables().containsKey(name)
                                || target.into().stream()
                                        .anyMatch(into -> into.object().equals(name)))
                        .map(Target::name)
                        .toList());
    }

    private static Outline.State state(Catalog catalog, States states, String name) {
        if (!catalog.isStored(name)) {
            return Outline.State.NOT_STORED;
        }
        if (states.get(name).table.isEmpty()) {
            return Outline.State.NOT_LOADED;
        }
        if (Loader.isCurrent(catalog, states, name)) {
            return Outline.State.CURRENT;
        }
        return states.get(name).loaded() ? Outline.State.MODEL_CHANGED : Outline.State.NOT_LOADED;
    }

    /** The object that stands for a raw stage or for an enumeration's own source. */
    static String shown(Catalog catalog, String name) {
        return catalog.rawOf(name)
                .or(() -> catalog.findDataset(name))
                .map(dataset -> dataset.is(ObjectKind.NUMBERS) ? dataset.owner().name() : dataset.name())
                .orElse(name);
    }

    /** The dataset's files or database, if it has any. */
    static @Nullable String source(Catalog catalog, Dataset dataset) {
        Source source = dataset.rows().source();
        Databases databases = catalog.model().databases();
        if (source instanceof Source.FilePatterns files) {
            return databases.redact(String.join(", ", Located.texts(files.patterns())));
        }
        return source instanceof Source.Database database
                ? databases.redact(database.connection() + ": " + (database.isQuery() ? "query" : database.text()))
                : null;
    }
}
