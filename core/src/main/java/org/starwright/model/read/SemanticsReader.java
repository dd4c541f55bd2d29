package org.starwright.model.read;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.starwright.error.Position;
import org.starwright.model.Annotation;
import org.starwright.model.Definition;
import org.starwright.model.Fact;
import org.starwright.model.Located;
import org.starwright.model.Metastore;
import org.starwright.model.ModelObject;
import org.starwright.model.Semantics;
import org.starwright.model.StoredDimension;
import org.starwright.model.shape.Key;
import org.starwright.model.shape.Shapes;
import org.starwright.model.shape.Value;

/** Reads {@code shared_dimensions}, {@code models} and what they take from the {@code metastore}. */
final class SemanticsReader {
    private static final Key METASTORE = new Key(
            "metastore", Shapes.TEXT, "The folder of shared dimensions, which projects can share. Default: metastore.");
    static final Key SHARED_DIMENSIONS = new Key(
            "shared_dimensions",
            Shapes.mapOf(DefinitionReader.SHARED_DIMENSION),
            "Annotated objects that models link to.");
    static final Key MODELS = new Key(
            "models", Shapes.mapOf(DefinitionReader.MODEL), "Annotated objects that can be queried and published.");
    static final List<Key> KEYS = List.of(METASTORE, SHARED_DIMENSIONS, MODELS);

    private final Value root;
    private final Set<String> injectedFiles;
    private final List<ModelObject> objects;
    private final Metastore metastore;
    private final MetastoreReader stored;

    /**
     * Prepares to read.
     *
     * @param injectedFiles the names of the files that were injected, now or earlier
     */
    SemanticsReader(Value root, Path project, List<ModelObject> objects, Set<String> injectedFiles, boolean takeOver) {
        this.root = root;
        this.objects = objects;
        this.injectedFiles = injectedFiles;
        this.metastore = new Metastore(
                root.find(METASTORE)
                        .map(folder -> ModelReader.path(project, folder))
                        .orElse(project.resolve(METASTORE.name())),
                root.has(METASTORE),
                takeOver);
        this.stored = new MetastoreReader(project, metastore);
    }

    Semantics read() {
        List<Definition> dimensions = section(SHARED_DIMENSIONS);
        List<Definition> models = section(MODELS);
        boolean anyNew = Stream.concat(dimensions.stream(), models.stream())
                .flatMap(definition -> definition.annotations().stream())
                .anyMatch(annotation -> isInjected(annotation.position())
                        && !annotation.position().file().equals(Semantics.INJECTED_FILE));
        return new Semantics(
                metastore,
                inForce(dimensions),
                inForce(models),
                bases(dimensions),
                copies(inForce(dimensions), inForce(models)),
                anyNew ? new Semantics.Injected(injected(dimensions), injected(models)) : null);
    }

    private List<Definition> section(Key section) {
        Map<String, Definition> definitions = new LinkedHashMap<>();
        for (Value.Named entry : root.entries(section)) {
            Definition definition = DefinitionReader.read(entry.name(), entry.value());
            Definition namesake = definitions.put(definition.name().text().toLowerCase(Locale.ROOT), definition);
            if (namesake != null) {
                throw entry.name()
                        .error(
                                "The name '%s' is already used at %s."
                                        .formatted(
                                                definition.name().text(),
                                                namesake.name().position()),
                                "Rename one of them. Case does not matter.");
            }
        }
        return List.copyOf(definitions.values());
    }

    private boolean isInjected(Position position) {
        return injectedFiles.contains(position.file());
    }

    private boolean hasObject(String name) {
        return objects.stream().anyMatch(object -> object.name().equals(name));
    }

    /** What was injected earlier rests while the model lacks its provider. */
    private List<Definition> inForce(List<Definition> definitions) {
        return definitions.stream()
                .filter(definition -> !definition.name().position().file().equals(Semantics.INJECTED_FILE)
                        || hasObject(definition.providerOrName())
                        || (definition.provider() == null && definition.basedOn() != null)
                        || definition.annotations().stream()
                                .anyMatch(annotation ->
                                        !annotation.position().file().equals(Semantics.INJECTED_FILE)))
                .map(definition -> definition.with(merged(definition.annotations())))
                .toList();
    }

    /** Each file's annotations amend those of the files before it. */
    private static List<Annotation> merged(List<Annotation> annotations) {
        Map<String, List<Annotation>> byFile = new LinkedHashMap<>();
        annotations.forEach(
                annotation -> byFile.computeIfAbsent(annotation.position().file(), file -> new ArrayList<>())
                        .add(annotation));
        return byFile.values().stream().reduce(List.of(), Annotation::merge);
    }

    /** The injected annotations, and the whole of a definition that only injection gives. */
    private List<Definition> injected(List<Definition> definitions) {
        List<Definition> injected = new ArrayList<>();
        for (Definition definition : definitions) {
            List<Annotation> annotations = merged(definition.annotations().stream()
                    .filter(annotation -> isInjected(annotation.position()))
                    .toList());
            if (!annotations.isEmpty()) {
                injected.add(
                        isInjected(definition.name().position())
                                ? definition.with(annotations)
                                : Definition.of(definition.name(), annotations));
            }
        }
        return injected;
    }

    private Map<String, StoredDimension> bases(List<Definition> dimensions) {
        Map<String, StoredDimension> bases = new HashMap<>();
        for (Definition definition : dimensions) {
            Located base = definition.basedOn();
            if (base != null) {
                stored.find(base.text())
                        .ifPresent(found -> bases.put(base.text().toLowerCase(Locale.ROOT), found));
            }
        }
        return bases;
    }

    private Map<String, StoredDimension> copies(List<Definition> dimensions, List<Definition> models) {
        Set<String> linked = new LinkedHashSet<>();
        for (ModelObject object : objects) {
            if (object instanceof Fact fact) {
                fact.links().forEach(link -> linked.add(link.dimension().text()));
            }
        }
        for (Definition model : models) {
            model.annotations()
                    .forEach(annotation -> annotation
                            .find(Annotation.Option.SHARED)
                            .ifPresent(name -> linked.add(name.text().toLowerCase(Locale.ROOT))));
        }
        Map<String, StoredDimension> copies = new LinkedHashMap<>();
        for (String name : linked) {
            if (!hasObject(name) && dimensions.stream().noneMatch(own -> own.isNamed(name))) {
                stored.findForeign(name).ifPresent(found -> copies.put(name, found));
            }
        }
        return copies;
    }
}
