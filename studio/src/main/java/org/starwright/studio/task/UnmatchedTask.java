package org.starwright.studio.task;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.starwright.api.Project;
import org.starwright.engine.Row;
import org.starwright.explore.GridSink;
import org.starwright.model.Dictionary;
import org.starwright.report.Grid;
import org.starwright.sql.Sql;
import org.starwright.state.Audit;
import org.starwright.studio.edit.Change;
import org.starwright.studio.task.TranslationStore.Entry;
import org.starwright.studio.web.Words;

/** Goes through the values that a dictionary lacks, and writes down what they mean. */
final class UnmatchedTask implements Task {
    private static final int PAGE = 50;
    private static final int MOST_VALUES = 5_000;
    private static final int MOST_CODES = 5_000;
    private static final List<String> HEADINGS = List.of("Accept", "Value", "Rows", "Code", "Means");

    @Override
    public Supplier<Proposal> fill(Form form, Workbench bench) {
        form.section("Dictionary", "");
        String name = TranslateTask.askDictionary(form, bench);
        if (name.isEmpty() || !(bench.model().object(name, null) instanceof Dictionary dictionary)) {
            return Task.unfinished();
        }
        TranslationStore store = new TranslationStore(bench, dictionary);

        String filter = form.field("filter", "Only values that contain").text("");
        List<Row> listed = unmatched(bench, name, filter);
        Set<List<String>> written = store.entries().stream()
                .map(entry -> List.of(entry.value(), entry.system()))
                .collect(Collectors.toSet());
        List<Row> open = listed.stream()
                .filter(row -> !written.contains(List.of(row.text(0), row.text(1)))
                        && !written.contains(List.of(row.text(0), "")))
                .toList();
        int first = open.size() <= PAGE
                ? 0
                : Integer.parseInt(form.field("first", "Show")
                        .choice(
                                IntStream.iterate(0, from -> from < open.size(), from -> from + PAGE)
                                        .mapToObj(from -> Option.of(
                                                String.valueOf(from),
                                                "Values %s to %s"
                                                        .formatted(from + 1, Math.min(from + PAGE, open.size()))))
                                        .toList(),
                                "0"));

        form.section(
                "Unmatched values",
                (open.isEmpty()
                                ? "None is open, as of the last run."
                                : "The commonest come first. Accept a suggestion, or type the right code.")
                        + (listed.size() > open.size()
                                ? " Written, and waiting for a run: " + (listed.size() - open.size()) + "."
                                : ""));
        // What was accepted stays in sight, and in the change, when the page or the filter changes.
        List<Row> page = open.stream().skip(first).limit(PAGE).toList();
        List<Row> shown = Stream.concat(
                        page.stream(),
                        (filter.isEmpty() ? listed : unmatched(bench, name, ""))
                                .stream().filter(row -> form.wasTicked(acceptance(name, row))))
                .distinct()
                .toList();
        Map<String, String> codes = shown.isEmpty() ? Map.of() : codes(bench.project(), name);
        form.suggest(
                "codes",
                codes.entrySet().stream()
                        .map(code -> Option.of(code.getKey(), code.getValue()))
                        .toList());
        List<Entry> accepted = shown.stream()
                .flatMap(row -> ask(form, name, row, codes).stream())
                .toList();
        return () -> {
            Change change = bench.change();
            if (!accepted.isEmpty()) {
                store.add(change, accepted);
            }
            Link again = Link.toTask("Work through the unmatched values", "unmatched", "dictionary", name);
            return new Proposal(
                            "Added %s to the translation of %s.".formatted(Words.count(accepted.size(), "value"), name))
                    .changing(change)
                    .then(again)
                    .goingOn(again);
        };
    }

    private static Optional<Entry> ask(Form form, String dictionary, Row row, Map<String, String> codes) {
        String value = row.text(0);
        String system = row.text(1);
        String shown = value + (system.isEmpty() ? "" : " (from " + system + ")");
        form.row(HEADINGS);
        boolean accepted =
                form.field(acceptance(dictionary, row), "Accept " + shown).flag(false);
        form.words(shown);
        form.words(Words.number(row.number(2)));
        Control control = form.field(Form.name("code", dictionary, value, system), "Code for " + shown)
                .suggesting("codes");
        String code = control.filled(row.text(3));
        form.words(
                code.isEmpty()
                        ? "No suggestion"
                        : codes.getOrDefault(code, codes.size() < MOST_CODES ? "No such code" : ""));
        return Optional.of(new Entry(value, code, system)).filter(entry -> accepted && !code.isEmpty());
    }

    private static String acceptance(String dictionary, Row row) {
        return Form.name("accept", dictionary, row.text(0), row.text(1));
    }

    private static List<Row> unmatched(Workbench bench, String dictionary, String part) {
        String query = """
                SELECT value, system, row_count, suggestion
                FROM %s
                WHERE dictionary = %s AND instr(lower(value), lower(%s)) > 0
                ORDER BY row_count DESC, value, system
                LIMIT %s""".formatted(Audit.UNMATCHED, Sql.literal(dictionary), Sql.literal(part), MOST_VALUES);
        return bench.explorer()
                .read(engine -> engine.tables().contains(Audit.UNMATCHED) ? engine.query(query) : List.of());
    }

    /** The name of each code. */
    private static Map<String, String> codes(Project project, String dictionary) {
        Map<String, String> codes = new LinkedHashMap<>();
        Grid master = GridSink.collect(MOST_CODES, sink -> project.preview(dictionary, null, MOST_CODES, sink));
        List<String> names = master.names();
        master.rows()
                .forEach(row -> codes.put(
                        row.text(names.indexOf("code")),
                        names.contains("name") ? row.text(names.indexOf("name")) : ""));
        return codes;
    }
}
