package org.starwright.connectors;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.io.file.PathUtils;
import org.starwright.api.Project;
import org.starwright.connectors.Server.Place;
import org.starwright.engine.Row;
import org.starwright.engine.RowSink;
import org.starwright.error.StarwrightException;
import org.starwright.load.RunOptions;
import org.starwright.report.RunListener;
import org.starwright.report.RunReport;
import org.starwright.sql.Column;
import org.starwright.sql.Sql;
import org.starwright.sql.SqlType;
import org.starwright.sql.Values;

/** A project in a folder, whose runs are a day apart. */
final class TestProject {
    /** The engine under test, as a model spells it; null for DuckDB. */
    private static final String ENGINE = System.getProperty("test.engine");

    private final Path folder;
    private final String engine;
    private LocalDateTime time = LocalDateTime.parse("2025-01-01T00:00");

    TestProject(Path folder) {
        this(folder, ENGINE);
    }

    TestProject(Path folder, String engine) {
        this.folder = folder;
        this.engine = engine;
    }

    static void write(Path file, String text) {
        try {
            Files.createDirectories(file.getParent());
            Files.writeString(file, text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    TestProject file(String name, String text) {
        write(folder.resolve(name), text);
        return this;
    }

    TestProject model(String yaml) {
        return file("starwright.yaml", engine == null ? yaml : yaml + "\nengine: " + engine + "\n");
    }

    /** A model with the connection {@code db}. */
    TestProject model(Place place, String yaml) {
        return model("connections: { db: " + place.connection() + " }\n" + yaml);
    }

    Project open() {
        return Project.open(folder);
    }

    RunReport run() {
        return run(RunOptions.DEFAULT);
    }

    RunReport run(RunOptions options) {
        time = time.plusDays(1);
        return open().run(options.at(time), RunListener.SILENT);
    }

    /** What a run says of its targets. */
    String sync() {
        return run().structures().stream()
                .filter(note -> note.startsWith("The target"))
                .collect(Collectors.joining("\n"));
    }

    /** The message of a run that fails. */
    String failure() {
        StarwrightException failure = catchThrowableOfType(StarwrightException.class, this::run);
        assertThat(failure).as("the run's failure").isNotNull();
        return failure.getMessage();
    }

    void loseWarehouse() {
        try {
            PathUtils.delete(folder.resolve(engine == null ? "warehouse.duckdb" : "warehouse"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    record Result(List<Column> columns, List<Row> rows) implements RowSink {
        @Override
        public void start(List<Column> found) {
            columns.addAll(found);
        }

        @Override
        public void accept(Row row) {
            rows.add(row);
        }

        List<String> lines() {
            return rows.stream()
                    .map(row -> row.values().stream()
                            .map(value -> value == null ? "null" : Values.text(value))
                            .collect(Collectors.joining("|")))
                    .toList();
        }
    }

    Result query(String sql) {
        Result result = new Result(new ArrayList<>(), new ArrayList<>());
        open().sql(sql, result);
        return result;
    }

    List<String> lines(String sql) {
        return query(sql).lines();
    }

    /** Reads the copies with the driver alone, so that no fault in Starwright's reading can hide one in its writing. */
    void assertCopiedTo(Place place, String... tables) {
        for (String table : tables) {
            assertCopy(query("SELECT * FROM " + table), place, table);
        }
    }

    static void assertCopy(Result stored, Place place, String table) {
        List<Row> copied = new ArrayList<>();
        for (List<String> texts : place.rows(
                "SELECT %s FROM @%s".formatted(Sql.names(Column.names(stored.columns())), Sql.name(table)))) {
            copied.add(new Row(IntStream.range(0, texts.size())
                    .mapToObj(i -> texts.get(i) == null
                            ? null
                            : parse(texts.get(i), stored.columns().get(i).type()))
                    .toList()));
        }
        assertThat(copied).as(table + " in " + place.url()).containsExactlyInAnyOrderElementsOf(stored.rows());
    }

    private static Object parse(String text, SqlType type) {
        return switch (type.kind()) {
            case INTEGER -> Long.valueOf(text);
            case DECIMAL -> new BigDecimal(text).setScale(type.scale());
            case DOUBLE -> Double.valueOf(text);
            case BOOLEAN -> text.matches("(?i)1|t|true");
            case DATE -> LocalDate.parse(text);
            case TIMESTAMP -> LocalDateTime.parse(text.replace(' ', 'T'));
            case TIME -> LocalTime.parse(text);
            case TEXT, UNTYPED, OTHER -> text;
        };
    }
}
