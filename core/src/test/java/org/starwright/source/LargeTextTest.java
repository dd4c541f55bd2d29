package org.starwright.source;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.starwright.engine.duckdb.DuckDb;

/** Files that are large enough to be shared among the cores, and to fill several row groups. */
class LargeTextTest {
    private static final int ROWS = 300_000;

    @TempDir
    Path folder;

    @BeforeAll
    static void shareSmallerFiles() {
        System.setProperty("starwright.leastShareBytes", "1000000");
    }

    @AfterAll
    static void restoreSharing() {
        System.clearProperty("starwright.leastShareBytes");
    }

    private static List<String> lines(IntFunction<String> line) {
        return IntStream.rangeClosed(1, ROWS).mapToObj(line).toList();
    }

    @ParameterizedTest
    @ValueSource(strings = {"\n", "\r\n"})
    void givesEveryValueInItsRow(String lineEnd) {
        Random random = new Random(1);
        List<String> rows = lines(row -> String.join(
                "|",
                "" + row,
                random.nextInt(9) == 0 ? "" : "" + (random.nextInt(40) - 20),
                "a text that often comes again " + random.nextInt(500),
                "k" + random.nextInt(row < ROWS / 2 ? 70_000 : 200),
                row % 1000 == 0 ? "Zürich" : "",
                LocalDate.of(row % 5000 == 0 ? 1850 : 2020, 1, 1)
                        .plusDays(random.nextInt(900))
                        .toString(),
                "" + random.nextBoolean(),
                row % 7 == 0 ? "" : "" + (random.nextLong() % 1_000_000_000_000_000_000L >> (row / 4000 % 60)),
                LocalDate.ofEpochDay(random.nextInt(2_000_000)).toString()));
        try (Reading reading = new Reading(folder)) {
            Reading.Result result = reading.csv(
                    "a,b,c,d,e,f,g,h,i" + lineEnd + String.join(lineEnd, rows).replace('|', ','));
            assertThat(result.types())
                    .isEqualTo("a integer, b integer, c text, d text, e text, f date, g boolean, h integer, i date");
            assertThat(result.rows()).isEqualTo(rows);
            assertThat(reading.engine.count(result.staged().rows() + " WHERE _row = a"))
                    .isEqualTo(ROWS);
        }
    }

    @Test
    void isNotCutInsideAQuotedValue() {
        List<String> rows = lines(row -> row + "|" + (row == ROWS / 2 ? "1,x\n".repeat(500_000) + "end" : "x"));
        try (Reading reading = new Reading(folder)) {
            String text =
                    rows.stream().map(row -> row.replace("|", ",\"") + "\"\n").collect(Collectors.joining());
            assertThat(reading.csv("a,b\n" + text).rows()).isEqualTo(rows);
        }
    }

    @Test
    void placesFaultsInItsLaterHalf() {
        try (Reading reading = new Reading(folder).declare("a", "integer")) {
            List<String> rows =
                    lines(row -> (row == 290_000 ? "x" : row) + (row == 200_000 ? ",too,many" : ",some words"));
            assertThat(reading.csv("a,b\n" + String.join("\n", rows)).badLines())
                    .containsExactly(200_001, 290_001);
            byte[] latin = ("a,b\n" + String.join("\n", rows) + "\n1,é").getBytes(StandardCharsets.ISO_8859_1);
            assertThatThrownBy(() -> reading.stage(reading.file("u.csv", latin)))
                    .hasMessageContaining("u.csv:" + (ROWS + 2));
        }
    }

    @Test
    void takesTheTypeThatALateValueNeeds() {
        try (Reading reading = new Reading(folder)) {
            Reading.Result result = reading.csv("a,b,c\n"
                    + String.join("\n", lines(row -> row == 250_001 ? "007,1.125,2020-01-01" : row + ",2.50,")));
            assertThat(result.types()).isEqualTo("a text, b decimal(18,3), c date");
            assertThat(result.rows().subList(249_999, 250_001))
                    .containsExactly("250000|2.500|", "007|1.125|2020-01-01");
        }
    }

    @Test
    void clearsWhatACrashLeftBesideTheWarehouse() throws IOException {
        Path spools = Files.createDirectory(folder.resolve(".w.duckdb.spool"));
        Files.writeString(spools.resolve("spool-0-1.parquet"), "personal");
        DuckDb.open(folder.resolve("w.duckdb"), ZoneOffset.UTC).close();
        assertThat(spools).doesNotExist();
    }

    @Test
    void findsTheOneYesAmongManyNoes() {
        try (Reading reading = new Reading(folder)) {
            assertThat(reading.csv("returned,land\n" + String.join("\n", lines(row -> row == 777 ? "yes,NO" : "no,NO")))
                            .types())
                    .isEqualTo("returned boolean, land text");
        }
    }
}
