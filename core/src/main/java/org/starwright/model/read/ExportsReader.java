package org.starwright.model.read;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.starwright.model.Export;
import org.starwright.model.shape.Key;
import org.starwright.model.shape.Shapes;
import org.starwright.model.shape.Value;

/** Reads the files that follow the warehouse. */
final class ExportsReader {
    private static final String GZIP = ".gz";
    private static final Key OBJECT = new Key("object", Shapes.TEXT, "The stored object or view to write.");
    private static final Key FILE = new Key(
            "file",
            Shapes.TEXT,
            "The file, whose extension is its format: csv, tsv, parquet, json, jsonl, xlsx or btx.");
    private static final Key SPREADSHEET = new Key(
            "spreadsheet",
            Shapes.FLAG,
            "Marks a csv or tsv file as UTF-8, and keeps its text from being read as formulas.");
    static final Key EXPORTS = new Key(
            "exports",
            Shapes.listOf(Shapes.fields("export", OBJECT, FILE, SPREADSHEET)),
            "Files that are written again whenever their object changes.");

    private ExportsReader() {}

    static List<Export> read(Value root, Path project, Set<String> objects) {
        Map<Path, Export> exports = new LinkedHashMap<>();
        for (Value entry : root.items(EXPORTS)) {
            Export export = export(entry, project, objects);
            Export earlier = exports.put(export.file(), export);
            if (earlier != null) {
                throw entry.error(
                        "%s is already exported to at %s.".formatted(export.label(), earlier.position()),
                        "Give each export a file of its own.");
            }
        }
        return List.copyOf(exports.values());
    }

    private static Export export(Value entry, Path project, Set<String> objects) {
        String object = OperationsReader.oneOf(entry.require(OBJECT), objects, "object");
        Value file = entry.require(FILE);
        String name = file.text().toLowerCase(Locale.ROOT);
        boolean gzipped = name.endsWith(GZIP);
        Export.Format format = Stream.of(Export.Format.values())
                .filter(known -> name.endsWith("." + known.name().toLowerCase(Locale.ROOT) + (gzipped ? GZIP : "")))
                .filter(known -> !gzipped || known.isDelimited() || known.isJson())
                .findFirst()
                .orElseThrow(
                        () -> file.error(
                                "The name '" + file.shown() + "' does not tell the format.",
                                "End it in .csv, .tsv, .json or .jsonl, each of which may take .gz, or in .parquet, .xlsx or .btx."));
        if (!format.isDelimited()) {
            entry.refuse(
                    List.of(SPREADSHEET), "is only for csv and tsv files.", "Remove it. In xlsx, text is always text.");
        }
        return new Export(
                object,
                ModelReader.path(project, file),
                file.shown(),
                format,
                gzipped,
                entry.flag(SPREADSHEET, false),
                entry.position());
    }
}
