package org.starwright.studio.task;

import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.starwright.error.StarwrightException;
import org.starwright.model.Dictionary;
import org.starwright.model.Located;
import org.starwright.model.ReadOptions;
import org.starwright.model.Rows;
import org.starwright.model.Source;
import org.starwright.source.SourceFiles;
import org.starwright.sql.ColumnNames;
import org.starwright.studio.edit.Change;
import org.starwright.studio.edit.DelimitedText;
import org.starwright.studio.edit.Document;
import org.starwright.studio.edit.ProjectFolder;
import org.starwright.studio.edit.Revision;

/** Where a dictionary's new translations are written: the user's own file, the rows in the model, or a new file. */
final class TranslationStore {
    private static final String VALUE = "value";
    private static final String CODE = "code";
    private static final String SYSTEM = "system";

    private final Workbench bench;
    private final Dictionary dictionary;
    private final List<String> files = new ArrayList<>();
    private @Nullable Writable writable;

    /** What a system's value means. An empty system stands for all. */
    record Entry(String value, String code, String system) {}

    private record Writable(Document document, DelimitedText table) {}

    TranslationStore(Workbench bench, Dictionary dictionary) {
        this.bench = bench;
        this.dictionary = dictionary;
        Rows rows = dictionary.translation();
        if (rows != null && rows.source() instanceof Source.FilePatterns source) {
            source.patterns().stream()
                    .flatMap(pattern -> SourceFiles.match(bench.folder().root(), pattern).stream())
                    .forEach(file -> files.add(file.label()));
            files.stream()
                    .filter(file -> file.matches("(?i).*\\.(csv|tsv|txt)")
                            && bench.folder().holds(file))
                    .reduce((earlier, later) -> later)
                    .ifPresent(file -> open(file, rows.read()));
        }
    }

    private void open(String file, ReadOptions read) {
        Document document =
                bench.folder().read(file, Objects.requireNonNullElse(read.encoding(), StandardCharsets.UTF_8));
        DelimitedText.read(
                        document.text(),
                        Objects.toString(read.delimiter(), ",;\t|"),
                        List.of(heading(VALUE), heading(CODE)))
                .ifPresent(table -> writable = new Writable(document, table));
    }

    /** The source's name for one of the translation's columns. */
    private String heading(String column) {
        return Stream.ofNullable(dictionary.translation())
                .flatMap(rows -> rows.columns().stream())
                .filter(spec -> spec.name().text().equals(column))
                .flatMap(spec -> Stream.ofNullable(spec.source()))
                .map(Located::text)
                .findFirst()
                .orElse(column);
    }

    /** The entries that are written already, though a run may not have seen them. */
    List<Entry> entries() {
        if (writable != null) {
            DelimitedText table = writable.table();
            return table.rows().stream()
                    .map(row -> entry(column -> table.cell(row, column)))
                    .toList();
        }
        return dictionary.translation() != null && dictionary.translation().source() instanceof Source.Inline inline
                ? inline.rows().stream()
                        .map(row -> entry(column -> row.values().getOrDefault(column, "")))
                        .toList()
                : List.of();
    }

    private Entry entry(UnaryOperator<String> cell) {
        return new Entry(cell.apply(heading(VALUE)), cell.apply(heading(CODE)), cell.apply(heading(SYSTEM)));
    }

    void add(Change change, List<Entry> entries) {
        List<Map<String, String>> rows = entries.stream().map(this::row).toList();
        Rows translation = dictionary.translation();
        List<Object> path = Change.path(bench.pathOf(dictionary.name(), change), "translation");
        if (writable != null) {
            String name = writable.document().name();
            change.translate(
                    dictionary.name(),
                    new Revision(writable.document(), writable.table().with(rows)),
                    files.stream().filter(file -> !file.equals(name)).toList());
        } else if (translation == null) {
            change.put(path, startFile(change, bench.folder(), dictionary.name(), List.of(), rows));
        } else if (translation.source() instanceof Source.Inline) {
            rows.forEach(row -> change.append(Change.path(path, "rows"), row));
        } else if (translation.source() instanceof Source.FilePatterns && !files.isEmpty()) {
            List<String> columns = bench.draft().columnsOfFile(files.get(0));
            Document file = unused(bench.folder(), dictionary.name());
            change.append(Change.path(path, "file"), file.name())
                    .translate(
                            dictionary.name(),
                            new Revision(file, DelimitedText.start(columns).with(rows)),
                            files);
        } else {
            throw StarwrightException.model(
                    translation.source().position(),
                    "The translation of " + dictionary.name()
                            + " comes from no file, and the studio writes to no other source.",
                    "Add the entries where it reads them, and run.");
        }
    }

    private Map<String, String> row(Entry entry) {
        Map<String, String> row = new LinkedHashMap<>();
        row.put(heading(VALUE), entry.value());
        row.put(heading(CODE), entry.code());
        if (!entry.system().isEmpty()) {
            row.put(heading(SYSTEM), entry.system());
        }
        return row;
    }

    /** Writes a first file for a dictionary, and returns the translation that reads it. */
    static Map<String, Object> startFile(
            Change change,
            ProjectFolder folder,
            String dictionary,
            List<String> extras,
            List<Map<String, String>> rows) {
        Document file = unused(folder, dictionary);
        List<String> columns = ColumnNames.ofHeader(
                Stream.concat(Stream.of(VALUE, CODE, SYSTEM), extras.stream()).toList());
        change.translate(
                dictionary, new Revision(file, DelimitedText.start(columns).with(rows)), List.of());
        return Map.of("file", file.name());
    }

    private static Document unused(ProjectFolder folder, String dictionary) {
        String stem = "ref/" + ColumnNames.normalize(dictionary) + "_translation";
        String name = stem + ".csv";
        for (int number = 2; Files.exists(folder.inside(name)); number++) {
            name = stem + "_" + number + ".csv";
        }
        return folder.read(name);
    }
}
