package org.starwright.studio.task;

import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.starwright.api.Explorer;
import org.starwright.api.ModelDraft;
import org.starwright.api.Project;
import org.starwright.api.ProjectOptions;
import org.starwright.error.StarwrightException;
import org.starwright.model.Calendar;
import org.starwright.model.Definition;
import org.starwright.model.Dictionary;
import org.starwright.model.Dimension;
import org.starwright.model.Enumeration;
import org.starwright.model.Fact;
import org.starwright.model.Located;
import org.starwright.model.Model;
import org.starwright.model.ModelObject;
import org.starwright.model.Table;
import org.starwright.model.View;
import org.starwright.model.read.MetastoreReader;
import org.starwright.sql.ColumnNames;
import org.starwright.studio.edit.Change;
import org.starwright.studio.edit.ModelFiles;
import org.starwright.studio.edit.ProjectFolder;

/** The project as one request sees it: what a form's pickers are filled from. */
final class Workbench {
    private static final Map<Class<? extends ModelObject>, String> SECTIONS = Map.of(
            Table.class,
            "tables",
            View.class,
            "views",
            Dictionary.class,
            "dictionaries",
            Enumeration.class,
            "enumerations",
            Fact.class,
            "facts");

    private final ModelFiles files;
    private final ProjectOptions options;
    private final Findings findings;

    Workbench(ProjectFolder folder, ProjectOptions options, Findings findings) {
        this.findings = findings;
        this.files = new ModelFiles(folder, options);
        this.options = options;
    }

    ModelFiles files() {
        return files;
    }

    ProjectFolder folder() {
        return files.folder();
    }

    ModelDraft draft() {
        return files.draft();
    }

    Model model() {
        return draft().model();
    }

    Project project() {
        return Project.open(folder().root(), options);
    }

    Explorer explorer() {
        return Explorer.open(folder().root(), options);
    }

    MetastoreReader metastore() {
        return new MetastoreReader(model().directory(), model().semantics().metastore());
    }

    Change change() {
        return new Change(files);
    }

    /** The objects that pass a test, by kind and name. */
    List<Option> objects(Predicate<ModelObject> test) {
        return model().objects().stream()
                .filter(test)
                .sorted(Comparator.comparing(Workbench::section).thenComparing(ModelObject::name))
                .map(object -> new Option(object.name(), object.name(), section(object)))
                .toList();
    }

    /** The objects that can be given another column. */
    List<Option> objectsWithRows() {
        return objects(object -> !model().semantics().isCopy(object.name())
                && (object instanceof Table
                        || object instanceof Fact
                        || object instanceof Calendar
                        || (object instanceof Dimension dimension && !dimension.junk())));
    }

    /** The columns of the object, which may be none yet. */
    List<ModelDraft.Field> fields(String object) {
        return object.isEmpty() ? List.of() : findings.fields.get(files, object, () -> draft().fields(object));
    }

    List<String> rawColumns(String object) {
        return findings.sourceColumns.get(files, object, () -> draft().sourceColumns(object));
    }

    ModelDraft.Annotated resolve(Definition written, boolean isModel) {
        return findings.annotations.get(
                files,
                (isModel ? "model " : "dimension ") + written.name().text(),
                () -> isModel ? draft().semanticModel(written) : draft().sharedDimension(written));
    }

    List<String> columns(String object, Predicate<ModelDraft.Field> test) {
        return fields(object).stream().filter(test).map(ModelDraft.Field::name).toList();
    }

    /** The columns that an object's own lookups and translations can read. */
    List<String> inputs(String object) {
        return columns(object, field -> !field.generated());
    }

    /** The columns that other objects can read. */
    List<String> outputs(String object) {
        return columns(
                object,
                field -> field.stored()
                        || (!model().object(object, null).header().stored()
                                && !field.type().isEmpty()));
    }

    /** The columns that tell an object's rows apart, if it says so. */
    List<String> key(String name) {
        ModelObject object = model().find(name).orElse(null);
        if (object instanceof Dimension dimension) {
            return Located.texts(dimension.key());
        }
        if (object instanceof Table table) {
            return Located.texts(table.loading().key());
        }
        if (object instanceof Fact fact) {
            return Located.texts(fact.loading().key());
        }
        if (object instanceof Enumeration enumeration) {
            return List.of(enumeration.value());
        }
        return object instanceof Dictionary
                ? List.of("code")
                : object instanceof Calendar ? List.of("date") : List.of();
    }

    /** Where an object is written. */
    List<Object> pathOf(String name, Change change) {
        ModelObject object = model().object(name, null);
        List<Object> path = List.of(section(object), object.name());
        if (change.find(path) == null) {
            throw StarwrightException.model(
                    object.position(),
                    name + " comes from a template, an environment or an injected file.",
                    "Change it there, with the text editor.");
        }
        return path;
    }

    /** Gives an object a computed column, which it stores even if it lists what to keep. */
    void addColumn(Change change, String object, String column, Map<String, Object> definition) {
        if (columns(object, field -> true).contains(ColumnNames.normalize(column))) {
            throw StarwrightException.model(
                    null, "%s already has a column %s.".formatted(object, column), "Give the new one another name.");
        }
        List<Object> path = pathOf(object, change);
        change.put(Change.path(path, "columns", column), definition);
        if (change.find(Change.path(path, "keep")) != null) {
            change.append(Change.path(path, "keep"), column);
        }
    }

    private static String section(ModelObject object) {
        return SECTIONS.getOrDefault(object.getClass(), "dimensions");
    }

    /** The first of the wanted names that is among those offered; else empty. */
    static String first(Collection<String> offered, String... wanted) {
        return Stream.of(wanted).filter(offered::contains).findFirst().orElse("");
    }
}
