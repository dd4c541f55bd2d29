package org.starwright.init;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.starwright.database.Session;
import org.starwright.engine.Engine;
import org.starwright.engine.duckdb.DuckDb;
import org.starwright.error.StarwrightException;
import org.starwright.model.read.ModelReader;
import org.starwright.report.InitReport;
import org.starwright.source.SourceReader;

/** Writes a project's first model. No file that exists is ever changed. */
public final class Initializer {
    private static final List<String> STARTER_FILES =
            List.of("data/customers.csv", "data/sales.csv", ModelReader.MODEL_FILE);

    private final Path project;
    private final Path model;

    public Initializer(Path project) {
        this.project = project.toAbsolutePath().normalize();
        this.model = this.project.resolve(ModelReader.MODEL_FILE);
        requireAbsent(model);
    }

    /** Models files, folders and globs. */
    public InitReport fromFiles(List<Path> paths) {
        List<String> passedOver = new ArrayList<>();
        try (Engine engine = DuckDb.inMemory(ZoneOffset.UTC);
                SourceReader reader = new SourceReader(engine)) {
            List<SourceTable> tables = new ArrayList<>();
            for (FileGroup group : FileGroup.of(new FileFinder(reader, project, passedOver).find(paths))) {
                try {
                    tables.add(new FileTable(engine, reader, group).read(project));
                } catch (StarwrightException e) {
                    if (e.category() != StarwrightException.Category.DATA) {
                        throw e;
                    }
                    passedOver.add(FileFinder.refusal(
                            group.first().label() + (group.files().size() > 1 ? ", with the files like it," : ""), e));
                }
            }
            return fromTables(engine, tables, passedOver);
        }
    }

    /** Models a database's tables. */
    public InitReport fromDatabase(DatabaseRequest request) {
        try (Engine engine = DuckDb.inMemory(ZoneOffset.UTC)) {
            List<SourceTable> tables;
            try (Session session = request.open(project, "init")) {
                tables = new DatabaseTables(session, engine, request).read();
            }
            return fromTables(engine, tables, List.of(), Map.of(DatabaseTables.CONNECTION, request.settings()));
        }
    }

    /** Models tables whose rows the engine can query. */
    public InitReport fromTables(Engine engine, List<SourceTable> tables, List<String> passedOver) {
        return fromTables(engine, tables, passedOver, Map.of());
    }

    private InitReport fromTables(
            Engine engine, List<SourceTable> tables, List<String> passedOver, Map<String, Object> connections) {
        if (tables.isEmpty()) {
            throw StarwrightException.data(
                    null,
                    String.join(
                            "\n",
                            Stream.concat(
                                            Stream.of("No table was found, so no model was written."),
                                            passedOver.stream())
                                    .toList()),
                    "Name files or folders with delimited text, JSON, Parquet or xlsx.");
        }
        List<Draft> drafts = Star.design(engine, tables);
        create(model, ModelText.of(drafts, passedOver, connections));
        return new InitReport(
                model,
                drafts.stream()
                        .sorted(Comparator.comparing(draft -> draft.section))
                        .map(draft -> new InitReport.Decision(draft.name, List.copyOf(draft.reasons)))
                        .toList(),
                Stream.concat(
                                passedOver.stream(),
                                drafts.stream()
                                        .flatMap(draft ->
                                                draft.warnings.stream().map(warning -> draft.name + ": " + warning)))
                        .toList());
    }

    /** Writes a small example with its data. */
    public InitReport starter() {
        STARTER_FILES.forEach(file -> requireAbsent(project.resolve(file)));
        for (String file : STARTER_FILES) {
            try (InputStream content =
                    Objects.requireNonNull(Initializer.class.getResourceAsStream("starter/" + file))) {
                create(project.resolve(file), new String(content.readAllBytes(), StandardCharsets.UTF_8));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return new InitReport(
                model,
                List.of(
                        new InitReport.Decision("customers", List.of("An example dimension, from data/customers.csv.")),
                        new InitReport.Decision("sales", List.of("An example fact, from data/sales.csv."))),
                List.of());
    }

    private static void requireAbsent(Path file) {
        if (Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
            throw StarwrightException.model(
                    null,
                    file + " already exists, and 'init' never overwrites a file.",
                    file.endsWith(ModelReader.MODEL_FILE)
                            ? "Move it away, or choose another folder with -p DIR."
                            : "To model your own files, name them: starwright init data");
        }
    }

    private static void create(Path file, String content) {
        try {
            Files.createDirectories(Objects.requireNonNull(file.getParent()));
            Files.writeString(file, content, StandardOpenOption.CREATE_NEW);
        } catch (IOException e) {
            throw StarwrightException.system(
                    file + " cannot be written: " + e, "Check the folder and its permissions.", e);
        }
    }
}
