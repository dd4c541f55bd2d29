package org.starwright.studio.task;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.starwright.studio.edit.Change;
import org.starwright.studio.task.DictionaryPart.Role;

/** Adds a dictionary, and perhaps a first column that it translates. */
final class DictionaryTask implements Task {
    private static final String NONE = "(none)";
    private static final String NEW_FILE = "(new)";
    private static final List<String> USUALLY_IGNORED = List.of("case", "spaces");
    private static final List<Role> MASTER = List.of(
            new Role("code", "Code", true, ".*(code|id|key|iso).*"),
            new Role("name", "Name of a code", true, ".*(name|label|title|desc).*"));
    private static final List<Role> TRANSLATION = List.of(
            new Role("value", "Value as a source spells it", true, ".*(value|spelling|alias|synonym).*"),
            new Role("code", "Code that it means", true, ".*(code|id|key|iso).*"),
            new Role("system", "Source system", false, ".*system.*"));

    @Override
    public Supplier<Proposal> fill(Form form, Workbench bench) {
        form.section("The dictionary", "");
        String name = form.field("name", "Dictionary name").required().text("");
        boolean stored = form.field("stored", "Store it in the warehouse")
                .hint("One that is not stored still translates.")
                .flag(true);
        List<String> ignored = form.field("ignore", "Matching disregards")
                .several(Option.of(List.of("case", "spaces", "accents", "punctuation")), USUALLY_IGNORED);

        form.section("Master", "The list of valid codes.");
        String masterSource = DictionaryPart.askSource(form, bench, "master", List.of());
        if (masterSource.isEmpty()) {
            return Task.unfinished();
        }
        DictionaryPart master = DictionaryPart.ask(form, bench, "master", masterSource, MASTER);

        form.section("Translation", "How source systems spell the codes. Codes and names match without it.");
        String source = DictionaryPart.askSource(
                form, bench, "translation", Option.labelled(NONE, "No translation", NEW_FILE, "A new, empty file"));
        String extras = source.equals(NEW_FILE)
                ? form.field("extras", "Extra columns")
                        .hint("Optional names, with commas between them.")
                        .text("")
                : "";
        Map<String, Object> translation = source.equals(NONE) || source.equals(NEW_FILE)
                ? Map.of()
                : DictionaryPart.ask(form, bench, "translation", source, TRANSLATION)
                        .settings();

        form.section("Input", "A column whose values are to be translated. More can follow later.");
        String object =
                form.field("object", "Object").choice(Option.orNone("None for now", bench.objectsWithRows()), "");
        Consumer<Change> input =
                object.isEmpty() ? change -> {} : TranslateTask.ask(form, bench, object, name, master.columns());
        return () -> {
            Change change = bench.change();
            List<String> added = Stream.of(extras.split(",", -1))
                    .filter(extra -> !extra.isBlank())
                    .toList();
            Settings settings = Settings.of("master", master.settings())
                    .and(
                            "translation",
                            source.equals(NEW_FILE)
                                    ? TranslationStore.startFile(change, bench.folder(), name, added, List.of())
                                    : translation)
                    .unless(true, "store", stored);
            if (!ignored.equals(USUALLY_IGNORED)) {
                settings.map().put("ignore", ignored);
            }

            change.add("dictionaries", name, settings.map());
            input.accept(change);
            String known = name.toLowerCase(Locale.ROOT);
            return new Proposal("Added the dictionary " + name + ".")
                    .changing(change)
                    .about(object.isEmpty() ? List.of(name) : List.of(name, object))
                    .then(Link.toTask("Work through the unmatched values", "unmatched", "dictionary", known))
                    .then(Link.toTask("Translate a column with it", "translate", "dictionary", known));
        };
    }
}
