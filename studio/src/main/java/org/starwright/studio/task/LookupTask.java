package org.starwright.studio.task;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.starwright.studio.edit.Change;

/** Adds a column whose value is found in another row. */
final class LookupTask implements Task {
    private static final List<String> HEADINGS = List.of("This row's field", "Equals the other row's");
    private static final int MOST_JOINS = 8;

    @Override
    public Supplier<Proposal> fill(Form form, Workbench bench) {
        form.section("The field", "To find a manager's name among the same people, look in the object itself.");
        String object = form.field("object", "Add to").required().choice(bench.objectsWithRows(), "");
        String other = form.field("other", "Look in").required().choice(bench.objects(any -> true), object);
        if (object.isEmpty() || other.isEmpty()) {
            return Task.unfinished();
        }
        List<String> offered = bench.outputs(other);
        String taken = form.field(Form.name("take", other), "Field to bring")
                .required()
                .choice(Option.of(offered), Workbench.first(offered, "name"));
        Control naming = form.field("name", "Name of the new field");

        form.section("Join", "A lookup never adds or drops a row.");
        Map<String, Object> match = joins(form, bench, object, other);
        String name = naming.text(taken.isEmpty() ? "" : stem(object, other, match) + "_" + taken);

        form.section("When there is not just one match", "");
        String several = form.field("several", "Several matches")
                .choice(
                        Option.labelled(
                                "",
                                "Must agree",
                                "first",
                                "Take the first",
                                "last",
                                "Take the last",
                                "sum",
                                "Sum them",
                                "count",
                                "Count them",
                                "min",
                                "Take the least",
                                "max",
                                "Take the greatest",
                                "avg",
                                "Average them"),
                        "");
        String order = several.equals("first") || several.equals("last")
                ? form.field(Form.name("order", other), "In the order of")
                        .required()
                        .choice(Option.of(offered), "")
                : "";
        String fallback = form.field("default", "Value without a match")
                .hint("Empty leaves it null.")
                .text("");
        return () -> {
            Change change = bench.change();
            bench.addColumn(
                    change,
                    object,
                    name,
                    Settings.of("lookup", other + "." + taken)
                            .and("match", match)
                            .and("take", several)
                            .and("order_by", order)
                            .and("default", fallback)
                            .map());
            return new Proposal("Added the lookup field %s to %s.".formatted(name, object))
                    .changing(change)
                    .about(List.of(object))
                    .then(Link.toTask("Add another lookup field", "lookup", "object", object))
                    .then(Link.toTask("Create a view of " + object, "view", "object", object));
        };
    }

    /** The pairs of fields, with always an empty one below them. */
    private static Map<String, Object> joins(Form form, Workbench bench, String object, String other) {
        List<String> own = bench.inputs(object);
        List<String> theirs = bench.outputs(other);
        List<String> key = bench.key(other);
        Map<String, Object> match = new LinkedHashMap<>();
        for (int pair = 0; pair < MOST_JOINS; pair++) {
            String number = pair == 0 ? "" : " " + (pair + 1);
            String likely = pair < key.size() ? key.get(pair) : "";
            // Two objects that each call their key 'id' are not joined by it.
            String guess = object.equals(other) || likely.isEmpty()
                    ? ""
                    : Workbench.first(
                            own, other + "_" + likely, bench.key(object).equals(List.of(likely)) ? "" : likely);
            form.row(HEADINGS);
            Control left = form.field(Form.name("own", object, other, pair), "This row's field" + number);
            String field = pair == 0
                    ? left.required().choice(Option.of(own), guess)
                    : left.choice(Option.orNone("No further field", Option.of(own)), guess);
            if (field.isEmpty() && pair > 0) {
                form.words("");
                break;
            }
            match.put(
                    field,
                    form.field(Form.name("their", object, other, pair), "The other row's field" + number)
                            .required()
                            .choice(Option.of(theirs), Workbench.first(theirs, likely, field)));
        }
        return match;
    }

    /** In a self lookup by manager_id, the other row is the manager. */
    private static String stem(String object, String other, Map<String, Object> match) {
        String field = match.keySet().iterator().next();
        return object.equals(other) && !field.isEmpty() ? field.replaceFirst("_(id|key|code|no)$", "") : other;
    }
}
