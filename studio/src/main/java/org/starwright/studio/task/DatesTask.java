package org.starwright.studio.task;

import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.util.Comparator;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.starwright.api.DatabaseBrowser;
import org.starwright.database.Schemas;
import org.starwright.error.StarwrightException;
import org.starwright.init.DatabaseRequest;
import org.starwright.load.RunOptions;
import org.starwright.sql.ColumnNames;
import org.starwright.studio.edit.Change;

/** Generates dates into a table that a database already has, as a step of a job. */
final class DatesTask implements Task {
    private static final String NEW = "(new)";
    private static final String EXPRESSION = "(sql)";
    private static final String DATE = "date";
    private static final List<String> HEADINGS = List.of("Column", "Type", "Filled with", "");

    @Override
    public Supplier<Proposal> fill(Form form, Workbench bench) {
        int year = LocalDate.now(bench.model().timezone()).getYear();
        form.section("Dates", "Both ends are included.");
        String start = form.field("from", "Start").required().date(year + "-01-01");
        String end = form.field("to", "End").required().date(year + "-12-31");
        String every = form.field("every", "Increment")
                .choice(
                        Option.labelled(
                                "day",
                                "Daily",
                                "week",
                                "Weekly",
                                "month",
                                "Monthly",
                                "quarter",
                                "Quarterly",
                                "year",
                                "Yearly"),
                        "day");

        form.section("The existing table", "");
        Set<String> known = bench.model().databases().connections().keySet();
        String chosen = form.field("connection", "Connection")
                .required()
                .choice(
                        Option.join(Option.of(known), Option.labelled(NEW, "A new connection")),
                        known.isEmpty()
                                ? NEW
                                : known.size() == 1 ? known.iterator().next() : "");
        String connection = chosen.equals(NEW)
                ? form.field("connection_name", "Connection name").text("database")
                : chosen;
        Optional<DatabaseRequest> added = chosen.equals(NEW) ? NewConnection.ask(form) : Optional.empty();
        if (chosen.isEmpty() || (chosen.equals(NEW) && added.isEmpty())) {
            return Task.unfinished();
        }
        DatabaseBrowser database = added.map(
                        request -> DatabaseBrowser.of(bench.folder().root(), request))
                .orElseGet(() -> DatabaseBrowser.of(bench.model(), chosen));
        String schema = form.field("schema", "Schema")
                .hint("Empty for the connection's own.")
                .text("");
        String table = form.field("table", "Table")
                .required()
                .choice(Option.of(database.tables(NewConnection.orNull(schema))), "");
        if (table.isEmpty()) {
            return Task.unfinished();
        }
        String load = form.field("load", "Rows that it has")
                .choice(
                        Option.labelled(
                                "append",
                                "Keep them, and add the missing",
                                "merge",
                                "Update them by its primary key",
                                "replace",
                                "Replace them all"),
                        "append");
        Map<String, String> filling = mapping(form, table, database.columns(NewConnection.orNull(schema), table));

        form.section("Job", "");
        String name = form.field("name", "Name of the dates in the model").text(ColumnNames.normalize(table));
        form.suggest("jobs", Option.of(bench.model().operations().jobs().keySet()));
        String job = form.field("job", "Job")
                .suggesting("jobs")
                .hint("A new job, or one that gets this as its last step.")
                .text("load_" + name);
        return () -> {
            Change change = bench.change();
            added.ifPresent(request -> change.add("connections", connection, request.settings()));
            Settings rows = Settings.of("dates", range(start, end).and("every", every));
            Settings into = Settings.of("table", table)
                    .and("schema", schema)
                    .and("columns", addColumns(rows, filling))
                    .and("load", load);
            change.add("tables", name, rows.map())
                    .add(
                            "targets",
                            name,
                            Settings.of("connection", connection)
                                    .and("into", Settings.of(name, into))
                                    .map())
                    .append(List.of("jobs", job), Map.of("run", List.of(name)));
            return new Proposal("The job %s now fills %s with the dates of %s.".formatted(job, table, name))
                    .changing(change)
                    .about(List.of(name))
                    .running((project, listener) -> project.jobs().run(job, RunOptions.DEFAULT, listener));
        };
    }

    private static Settings range(String start, String end) {
        try {
            if (LocalDate.parse(start).isAfter(LocalDate.parse(end))) {
                throw StarwrightException.model(null, "The end lies before the start.", "Choose a later end.");
            }
            return Settings.of("from", LocalDate.parse(start)).and("to", LocalDate.parse(end));
        } catch (DateTimeParseException e) {
            throw StarwrightException.model(
                    null, "'" + e.getParsedString() + "' is not a date.", "Its year has four digits.");
        }
    }

    /** The SQL for each of the table's columns that is filled. */
    private static Map<String, String> mapping(Form form, String table, List<Schemas.Declared> columns) {
        form.section("Its columns", "Each is proposed by its name and type.");
        List<Option> parts = Option.orNone(
                "Nothing",
                Option.join(
                        Stream.of(DatePart.values())
                                .sorted(Comparator.comparing(part -> part.label))
                                .map(part -> Option.of(part.sql, part.label))
                                .toList(),
                        Option.labelled(EXPRESSION, "An expression")));
        Map<String, String> filling = new LinkedHashMap<>();
        for (Schemas.Declared column : columns) {
            form.row(HEADINGS);
            form.words(column.name());
            form.words(column.type().toLowerCase(Locale.ROOT)
                    + (column.nullable() || column.filled() ? "" : ", required"));
            String sql = form.field(Form.name("part", table, column.name()), "Fill " + column.name() + " with")
                    .choice(
                            parts,
                            DatePart.likelyFor(column).map(part -> part.sql).orElse(""));
            if (sql.equals(EXPRESSION)) {
                sql = form.field(Form.name("sql", table, column.name()), "SQL over date for " + column.name())
                        .required()
                        .text("");
            } else {
                form.words("");
            }
            if (!sql.isEmpty()) {
                filling.put(column.name(), sql);
            }
        }
        return filling;
    }

    /** Gives the rows a column for each of the table's, and returns the table's name for each. */
    private static Settings addColumns(Settings rows, Map<String, String> filling) {
        if (filling.isEmpty()) {
            throw StarwrightException.model(
                    null, "No column of the table is filled.", "Choose what at least one is filled with.");
        }
        List<String> names = ColumnNames.ofHeader(
                Stream.concat(Stream.of(DATE), filling.keySet().stream()).toList());
        Iterator<String> name = names.listIterator(1);
        Settings columns = new Settings();
        Settings targets = new Settings();
        filling.forEach((column, sql) -> {
            String own = name.next();
            if (sql.equals(DATE) && !targets.map().containsKey(DATE)) {
                targets.and(DATE, column);
            } else {
                columns.and(own, Settings.of("expr", sql));
                targets.and(own, column);
            }
        });
        rows.and("columns", columns).and("drop", targets.map().containsKey(DATE) ? List.of() : List.of(DATE));
        return targets;
    }
}
