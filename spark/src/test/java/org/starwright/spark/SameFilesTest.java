package org.starwright.spark;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.starwright.engine.Engine;
import org.starwright.engine.FileWrites;
import org.starwright.engine.Row;
import org.starwright.engine.duckdb.DuckDb;
import org.starwright.sql.Column;
import org.starwright.sql.Sql;
import org.starwright.sql.SqlType;

/** A file that the executors write in parts is the one that DuckDB writes. */
class SameFilesTest {
    private static final int ROWS = 600;
    private static final List<Column> COLUMNS = List.of(
            new Column("n", SqlType.INTEGER),
            new Column("a \"text\", #1", SqlType.TEXT),
            new Column("ratio", SqlType.DOUBLE),
            new Column("short", SqlType.decimal(15, 10)),
            new Column("long", SqlType.decimal(38, 10)),
            new Column("fraction", SqlType.decimal(2, 2)),
            new Column("flag", SqlType.BOOLEAN),
            new Column("day", SqlType.DATE),
            new Column("moment", SqlType.TIMESTAMP),
            new Column("clock", SqlType.TIME));
    private static final List<String> TEXTS = List.of(
            "", " x ", "#", "a\tb", "a,b", "q\"", "b\\s/", "l\n", "r\r", "é😀\u0001\b\f\u001f\u007f\u2028", "'");
    private static final List<Double> RATIOS = List.of(
            0.0,
            1.0,
            1e15,
            1e16,
            1e20,
            1e21,
            -1.5e21,
            Double.parseDouble("2e23"),
            1e-4,
            1e-5,
            1.5e-6,
            1e-7,
            Double.MIN_VALUE,
            Double.MAX_VALUE);
    private static final List<Integer> YEARS = List.of(2024, 1, 0, -43, 1582, 9999, 12000);

    @TempDir
    Path folder;

    private static Row row(int n) {
        Random random = new Random(n);
        LocalDate day = LocalDate.of(YEARS.get(n % YEARS.size()), 10, 1 + n % 28);
        LocalTime clock =
                LocalTime.ofNanoOfDay(n % 2 == 0 ? n * 100_000_000L : random.nextLong(86_400_000_000L) * 1000);
        List<Object> values = Arrays.asList(
                (long) n,
                TEXTS.get(n % TEXTS.size()),
                n < 100 ? RATIOS.get(n % RATIOS.size()) : Math.scalb(random.nextGaussian(), random.nextInt(-90, 90)),
                BigDecimal.valueOf(random.nextLong() % (long) Math.pow(10, n % 15), 10),
                BigDecimal.valueOf(random.nextLong() >> (n % 64), 10),
                BigDecimal.valueOf(n % 199 - 99, 2),
                n % 3 == 0,
                day,
                day.atTime(clock),
                clock);
        values.set(1 + n % (values.size() - 1), null);
        return new Row(values);
    }

    /** The rows in three partitions. */
    private static String query(Engine engine) {
        return IntStream.range(0, 3)
                .mapToObj(part -> "SELECT * FROM "
                        + engine.upload(
                                "rows",
                                COLUMNS,
                                IntStream.range(part * ROWS / 3, (part + 1) * ROWS / 3)
                                        .mapToObj(SameFilesTest::row)
                                        .iterator()))
                .collect(Collectors.joining(" UNION ALL "));
    }

    private Path write(Engine engine, String name, FileWrites.Form form) throws IOException {
        Path file = folder.resolve(name);
        assertThat(engine.writes().write(query(engine), file, form)).isEqualTo(ROWS);
        return file;
    }

    private Engine spark() {
        return Engines.open(folder, ZoneOffset.UTC, true, "");
    }

    @ParameterizedTest
    @EnumSource(names = {"COMMA_SEPARATED", "TAB_SEPARATED", "JSON_ARRAY", "JSON_LINES"})
    void textIsTheSameToTheByte(FileWrites.Kind kind) throws IOException {
        try (Engine embedded = DuckDb.inMemory(ZoneOffset.UTC);
                Engine spark = spark()) {
            String expected = Files.readString(write(embedded, "expected", FileWrites.Form.of(kind)));
            assertThat(Files.readString(write(spark, "plain", FileWrites.Form.of(kind)))
                            .split("\n", -1))
                    .containsExactly(expected.split("\n", -1));
            try (InputStream packed = new GZIPInputStream(
                    Files.newInputStream(write(spark, "packed", new FileWrites.Form(kind, true, true))))) {
                assertThat(packed.readAllBytes()).isEqualTo(("\ufeff" + expected).getBytes(StandardCharsets.UTF_8));
            }
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"PARQUET", "DENSE_PARQUET"})
    void parquetHasTheSameTypesAndRowsInAGroupForEachPartition(FileWrites.Kind kind) throws IOException {
        try (Engine embedded = DuckDb.inMemory(ZoneOffset.UTC);
                Engine spark = spark()) {
            Path file = write(spark, "found", FileWrites.Form.of(kind));
            String name = Sql.literal(file.toString());
            assertThat(embedded.files().parquetColumns(file)).isEqualTo(COLUMNS);
            assertThat(embedded.query("FROM read_parquet(" + name + ")")).isEqualTo(embedded.query(query(embedded)));
            assertThat(embedded.row("SELECT num_row_groups FROM parquet_file_metadata(" + name + ")")
                            .number(0))
                    .isEqualTo(3);
        }
    }

    @Test
    void noRowsLeaveTheHeader() throws IOException {
        try (Engine spark = spark()) {
            Path file = folder.resolve("empty");
            spark.writes()
                    .write(
                            "SELECT n FROM (" + query(spark) + ") q WHERE n < 0",
                            file,
                            FileWrites.Form.of(FileWrites.Kind.COMMA_SEPARATED));
            assertThat(file).hasContent("n");
        }
    }
}
