package org.starwright.studio.task;

import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import org.starwright.sql.Sql;

/** Creates a view, from picked fields or from the user's SQL. */
final class ViewTask implements Task {
    private static final String OWN_SQL = "(sql)";

    @Override
    public Supplier<Proposal> fill(Form form, Workbench bench) {
        form.section("The view", "");
        String object = form.field("object", "Rows of")
                .required()
                .choice(Option.join(Option.labelled(OWN_SQL, "A query that I write"), bench.objects(any -> true)), "");
        boolean picks = !object.isEmpty() && !object.equals(OWN_SQL);
        String name = form.field("name", "Name").required().text(picks ? object + "_view" : "");
        String sql = picks
                ? picked(form, bench, object)
                : object.isEmpty()
                        ? ""
                        : form.field("sql", "Query")
                                .required()
                                .hint("A SELECT over the objects' names. raw.NAME is a source before it is cleaned.")
                                .lines();
        return () -> new Proposal("Created the view " + name + ".")
                .changing(bench.change().add("views", name, sql))
                .about(List.of(name))
                .then(Link.toTask("Look up a field in it", "lookup", "other", name.toLowerCase(Locale.ROOT)));
    }

    private static String picked(Form form, Workbench bench, String object) {
        boolean raw = bench.objectsWithRows().stream()
                        .anyMatch(option -> option.value().equals(object))
                && form.field("stage", "Stage")
                        .hint("An object can look itself up through a view of its raw rows.")
                        .choice(Option.labelled("stored", "Stored: typed and checked", "raw", "Raw: as read"), "stored")
                        .equals("raw");
        List<String> columns = raw ? bench.rawColumns(object) : bench.outputs(object);
        form.section("Its fields and rows", "");
        List<String> picked = form.field(Form.name("fields", object, raw), "Fields")
                .required()
                .several(Option.of(columns), columns);
        String condition = form.field("where", "Only rows where")
                .hint("Optional SQL, such as city = 'Basel'.")
                .text("");
        return "SELECT " + Sql.names(picked) + "\nFROM " + (raw ? "raw." : "") + Sql.name(object)
                + (condition.isEmpty() ? "" : "\nWHERE " + condition);
    }
}
