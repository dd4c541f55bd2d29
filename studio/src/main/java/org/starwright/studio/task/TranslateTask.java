package org.starwright.studio.task;

import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.starwright.model.Dictionary;
import org.starwright.sql.ColumnNames;
import org.starwright.sql.Sql;
import org.starwright.studio.edit.Change;

/** Maps an object's column to a dictionary. */
final class TranslateTask implements Task {
    @Override
    public Supplier<Proposal> fill(Form form, Workbench bench) {
        form.section("Input", "");
        String dictionary = askDictionary(form, bench);
        String object = form.field("object", "Object").required().choice(bench.objectsWithRows(), "");
        if (dictionary.isEmpty() || object.isEmpty()) {
            return Task.unfinished();
        }
        Consumer<Change> input = ask(form, bench, object, dictionary, bench.inputs(dictionary));
        return () -> {
            Change change = bench.change();
            input.accept(change);
            return new Proposal("%s now translates a column by %s.".formatted(object, dictionary))
                    .changing(change)
                    .about(List.of(object))
                    .then(Link.toTask("Work through the unmatched values", "unmatched", "dictionary", dictionary));
        };
    }

    static String askDictionary(Form form, Workbench bench) {
        List<Option> dictionaries = bench.objects(Dictionary.class::isInstance);
        return form.field("dictionary", "Dictionary")
                .required()
                .choice(
                        dictionaries,
                        dictionaries.size() == 1 ? dictionaries.get(0).value() : "");
    }

    /** Asks which column is translated and how, and returns the edit. */
    static Consumer<Change> ask(
            Form form, Workbench bench, String object, String dictionary, List<String> masterColumns) {
        List<String> columns = bench.inputs(object);
        String column = form.field(Form.name("column", object), "Column to translate")
                .required()
                .choice(Option.of(columns), ColumnNames.normalize(dictionary));
        String system = form.field(Form.name("system", object), "Column that names its system")
                .choice(Option.orNone("None", Option.of(columns)), "");
        String taken = form.field("take", "Give").choice(Option.of(masterColumns), "code");
        String name = form.field("into", "Into the new column").text(column.isEmpty() ? "" : column + "_" + taken);
        String unmatched = form.field("unmatched", "A value without a match")
                .choice(
                        Option.labelled(
                                "keep",
                                taken.equals("code") ? "Stays as it is" : "Gives null",
                                "empty",
                                "Is emptied",
                                "reject",
                                "Makes a bad row"),
                        "keep");
        return change -> bench.addColumn(
                change,
                object,
                name,
                Settings.of("translate", column)
                        .and("dictionary", dictionary)
                        .and("system", system.isEmpty() ? "" : Sql.name(system))
                        .unless("code", "take", taken)
                        .unless("keep", "unmatched", unmatched)
                        .map());
    }
}
