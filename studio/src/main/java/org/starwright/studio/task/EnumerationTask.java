package org.starwright.studio.task;

import java.nio.file.Files;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.starwright.error.StarwrightException;
import org.starwright.model.Enumeration;
import org.starwright.studio.edit.Change;
import org.starwright.studio.edit.ProjectFolder;

/** Numbers the values of some columns, and exports the list. */
final class EnumerationTask implements Task {
    private static final int MOST_OBJECTS = 20;

    private record Picked(String object, String column) {}

    @Override
    public Supplier<Proposal> fill(Form form, Workbench bench) {
        List<Picked> picked = columns(form, bench);
        String stem = picked.isEmpty() ? "" : picked.get(0).column();
        form.section("The enumeration", "Each value gets a number, from 1, that never changes.");
        String name = form.field("name", "Name")
                .text(stem.isEmpty() ? "" : picked.get(0).object() + "_" + stem);
        String index = form.field("index", "Index name").text(stem.isEmpty() ? "" : stem + "_id");
        String value = form.field("value", "Value name").text(stem);
        boolean numbers = form.field("numbers", "Add the number beside each picked column")
                .flag(false);

        form.section("Export", "Each run keeps the file up to date.");
        String format = form.field("format", "Format")
                .choice(
                        Option.labelled(
                                "btx",
                                "BTX, for esProc",
                                "csv",
                                "CSV",
                                "parquet",
                                "Parquet",
                                "xlsx",
                                "Excel",
                                "",
                                "No export"),
                        "btx");
        String file = format.isEmpty()
                ? ""
                : form.field("file", "File").text(name.isEmpty() ? "" : "out/" + name + "." + format);
        return () -> {
            Change change = bench.change()
                    .add(
                            "enumerations",
                            name,
                            Settings.of(
                                            "of",
                                            picked.stream()
                                                    .map(one -> one.object() + "." + one.column())
                                                    .toList())
                                    .and("index", index)
                                    .and("value", value)
                                    .map());
            if (!file.isEmpty()) {
                requireFree(bench.folder(), file);
                change.append(
                        List.of("exports"),
                        Settings.of("object", name).and("file", file).map());
            }
            for (Picked one : numbers ? picked : List.<Picked>of()) {
                bench.addColumn(
                        change,
                        one.object(),
                        one.column().equals(stem) ? index : one.column() + "_id",
                        Settings.of("lookup", name + "." + index)
                                .and("match", Map.of(one.column(), value))
                                .map());
            }
            return new Proposal("Made the enumeration " + name
                            + (file.isEmpty() ? "." : ", which each run exports to " + file + "."))
                    .changing(change)
                    .about(Stream.concat(Stream.of(name), picked.stream().map(Picked::object))
                            .toList());
        };
    }

    private static void requireFree(ProjectFolder folder, String file) {
        if (Files.exists(folder.inside(file))) {
            throw StarwrightException.model(
                    null, file + " exists already, and the export would replace it.", "Choose another file.");
        }
    }

    private static List<Picked> columns(Form form, Workbench bench) {
        form.section("Columns", "The values of all picked columns go into one list.");
        List<Option> objects = bench.objects(object -> !(object instanceof Enumeration));
        Set<Picked> picked = new LinkedHashSet<>();
        for (int number = 1; number <= MOST_OBJECTS; number++) {
            String object = number == 1
                    ? form.field("object1", "Object").required().choice(objects, "")
                    : form.field("object" + number, "Object " + number)
                            .choice(Option.orNone("No further object", objects), "");
            if (object.isEmpty()) {
                break;
            }
            List<String> columns = bench.inputs(object).isEmpty() ? bench.outputs(object) : bench.inputs(object);
            form.field(Form.name("columns", number, object), "Columns of " + object)
                    .required()
                    .several(Option.of(columns), List.of())
                    .forEach(column -> picked.add(new Picked(object, column)));
        }
        return List.copyOf(picked);
    }
}
