package org.starwright.studio.task;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.starwright.api.DatabaseBrowser;
import org.starwright.database.Schemas;
import org.starwright.error.StarwrightException;
import org.starwright.sql.ColumnNames;

/**
 * The rows of a dictionary's master or translation, as a form describes them.
 *
 * @param columns the names that the part gives its columns
 */
record DictionaryPart(Map<String, Object> settings, List<String> columns) {
    private static final String FILE = "file:";
    private static final String OBJECT = "from:";
    private static final String CONNECTION = "connection:";
    private static final List<String> HEADINGS = List.of("Keep", "Extra column", "Name", "Type");
    private static final List<Option> TYPES = Option.orNone(
            "As found", Option.of(List.of("text", "integer", "decimal", "double", "boolean", "date", "timestamp")));

    /** A column that such a part has, and the names under which a source is likely to hold it. */
    record Role(String column, String label, boolean required, String likely) {}

    /** Lets the user pick or upload a source, or choose one of the other options. */
    static String askSource(Form form, Workbench bench, String part, List<Option> others) {
        List<Option> sources = Stream.of(
                        others,
                        Option.grouped("Files", FILE, bench.folder().dataFiles()),
                        Option.grouped(
                                "A table of a connection",
                                CONNECTION,
                                bench.model().databases().connections().keySet()),
                        Option.grouped(
                                "Objects",
                                OBJECT,
                                bench.objects(any -> true).stream()
                                        .map(Option::value)
                                        .toList()))
                .flatMap(List::stream)
                .toList();
        String source = form.field(part, "Source of the " + part)
                .required()
                .choice(sources, others.isEmpty() ? "" : others.get(0).value());
        form.field(part + "_upload", "Or upload the " + part).upload(part);
        return source;
    }

    /** Maps a source's columns to the part's. */
    static DictionaryPart ask(Form form, Workbench bench, String part, String source, List<Role> roles) {
        String named = source.substring(source.indexOf(':') + 1);
        Settings settings = Settings.of(source.substring(0, source.indexOf(':')), named);
        List<String> offered = source.startsWith(FILE)
                ? bench.draft().columnsOfFile(named)
                : source.startsWith(OBJECT) ? bench.outputs(named) : askTable(form, bench, part, named, settings);
        Settings definitions = new Settings();
        List<String> columns = new ArrayList<>();
        List<String> extras = new ArrayList<>(offered);
        for (Role role : roles) {
            Control control = form.field(Form.name(part + "_" + role.column(), source, offered), role.label());
            String likely = extras.contains(role.column())
                    ? role.column()
                    : extras.stream()
                            .filter(column -> column.matches(role.likely()))
                            .findFirst()
                            .orElse("");
            String input = role.required()
                    ? control.required().choice(Option.of(offered), likely)
                    : control.choice(Option.orNone("None", Option.of(offered)), likely);
            if (!input.isEmpty()) {
                definitions.and(role.column(), new Settings().unless(role.column(), "source", input));
                columns.add(role.column());
                extras.remove(input);
            }
        }
        List<String> dropped = new ArrayList<>();
        for (String extra : extras) {
            boolean taken = roles.stream().anyMatch(role -> role.column().equals(extra));
            form.row(HEADINGS);
            boolean kept = form.field(Form.name("keep", part, source, extra), "Keep " + extra + " in the " + part)
                    .flag(true);
            form.words(extra);
            String name = form.field(Form.name("name", part, source, extra), "Name of " + extra + " in the " + part)
                    .text(taken ? "source_" + extra : extra);
            String type = form.field(Form.name("type", part, source, extra), "Type of " + extra + " in the " + part)
                    .choice(TYPES, "");
            if (kept && columns.contains(ColumnNames.normalize(name))) {
                throw StarwrightException.model(
                        null, "The %s has two columns named %s.".formatted(part, name), "Rename one.");
            }
            if (kept || taken) {
                definitions.and(
                        name,
                        name.equals(extra) ? type : Settings.of("source", extra).and("type", type));
            }
            (kept ? columns : dropped).add(kept || taken ? ColumnNames.normalize(name) : extra);
        }
        return new DictionaryPart(
                settings.and("columns", definitions).and("drop", dropped).map(), columns);
    }

    private static List<String> askTable(
            Form form, Workbench bench, String part, String connection, Settings settings) {
        DatabaseBrowser database = DatabaseBrowser.of(bench.model(), connection);
        String schema = NewConnection.orNull(form.field(part + "_schema", "Schema of the " + part)
                .hint("Empty for the connection's own.")
                .text(""));
        String table = form.field(part + "_table", "Table of the " + part)
                .required()
                .choice(Option.of(database.tables(schema)), "");
        settings.and("table", schema == null ? table : schema + "." + table);
        return table.isEmpty()
                ? List.of()
                : ColumnNames.ofHeader(database.columns(schema, table).stream()
                        .map(Schemas.Declared::name)
                        .toList());
    }
}
