package org.starwright.source;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.starwright.engine.Threads;
import org.starwright.error.Position;
import org.starwright.model.Located;
import org.starwright.model.Source;
import org.starwright.source.part.Pass;
import org.starwright.source.part.RecordPart;
import org.starwright.sql.Sql;

class OtherSourcesTest extends ReadingTest {
    private Part query(String sql, boolean recognise) {
        return reading.reader.query(Reading.MODEL, sql, recognise);
    }

    private Part parquet(String name, String select) throws IOException {
        Path file = folder.resolve("written");
        reading.engine.execute("COPY (%s) TO %s (FORMAT parquet)".formatted(select, Sql.literal(file.toString())));
        Files.move(file, folder.resolve(name));
        return reading.existing(name);
    }

    @Test
    void aQueryKeepsItsTypesUnlessTheyAreToBeRecognised() {
        String sql =
                "SELECT ' 12 ' AS \"A b\", 1.5 AS n, 2 AS n, [1] AS list, TIMESTAMPTZ '2024-01-01 10:00:00+02' AS \"at\" -- end";
        assertThat(reading.stage(query(sql, false)).types())
                .isEqualTo("a_b text, n decimal(2,1), n_2 integer, list integer[], at timestamp");
        Reading.Result recognised = reading.stage(query(sql, true));
        assertThat(recognised.types()).startsWith("a_b integer");
        assertThat(recognised.rows()).containsExactly("12|1.5|2|[1]|2024-01-01 08:00:00");
    }

    @Test
    void aQuerysRowsAreFoundAgain() {
        List<RawRow> found = new ArrayList<>();
        reading.stage(query("SELECT range AS n FROM range(5);", false))
                .staged()
                .locate(new long[] {4}, (number, row) -> found.add(row));
        assertThat(found).singleElement().extracting(RawRow::cells).isEqualTo(Map.of("n", "3"));
        reading.declare("n", "integer");
        Reading.Result halves = reading.stage(query("SELECT range / 2 AS n FROM range(4)", false));
        assertThat(halves.rows()).containsExactly("0", "1");
        assertThat(halves.badLines()).containsExactly(2, 4);
    }

    @Test
    void parquetKeepsItsTypesAndMixesWithText() throws IOException {
        Reading.Result result = reading.stage(
                parquet(
                        "a[1].parquet",
                        "SELECT 1 AS id, '007' AS code, {k: [1]} AS more, TIMESTAMP_NS '2024-01-01 10:00:00' AS seen"),
                parquet(
                        "a1.parquet",
                        "SELECT 5000000000 AS id, '8' AS code, {k: [2]} AS more, NULL::TIMESTAMP_NS AS seen"),
                reading.file("b.csv", "id,seen\n2.5,2024-01-02\n"));
        assertThat(result.types()).isEqualTo("id decimal(38,1), code text, more text, seen timestamp");
        assertThat(result.rows())
                .containsExactly(
                        "1.0|007|{\"k\":[1]}|2024-01-01 10:00:00",
                        "5000000000.0|8|{\"k\":[2]}|",
                        "2.5|||2024-01-02 00:00:00");
        assertThat(reading.stage(parquet("c.parquet", "SELECT unnest(['1', 'x']) AS id"))
                        .bad())
                .singleElement()
                .asString()
                .startsWith("c.parquet:2");
        assertThatThrownBy(() -> reading.file("d.parquet", "not parquet at all"))
                .hasMessageContainingAll("d.parquet", "Parquet");
    }

    @Test
    void quotedInlineValuesStayText() {
        Source.InlineRow row =
                new Source.InlineRow(Map.of("A", "1", "b", "2"), Set.of("b"), new Position("starwright.yaml", 9));
        Reading.Result result =
                reading.stage(reading.reader.inline(new Source.Inline(List.of("A", "b"), List.of(row), Reading.MODEL)));
        assertThat(result.types()).isEqualTo("a integer, b text");
    }

    @Test
    void datesAreCountedFromTheFirst() {
        LocalDate from = LocalDate.of(2024, 1, 31);
        assertThat(reading.stage(reading.reader.dates(
                                new Source.Dates(from, LocalDate.of(2024, 3, 31), Source.Step.MONTH, Reading.MODEL)))
                        .rows())
                .containsExactly("2024-01-31", "2024-02-29", "2024-03-31");
        assertThatThrownBy(() -> reading.reader.dates(
                        new Source.Dates(from, LocalDate.of(9999, 1, 1), Source.Step.DAY, Reading.MODEL)))
                .hasMessageContaining("limit");
    }

    @Test
    void recalledRowsKeepTheirPlaceAndAreNeverGuessed() {
        reading.declare("day", "date");
        Reading.Result result =
                reading.stage(reading.reader.recalled(List.of("rejects"), """
                VALUES (0, 'a.csv', 8, '{"day": "13/04/2024"}', 'first'), (0, 'b.csv', 4, '{"day": "03/04/2024"}', 'second')""").get(0));
        assertThat(result.badLines()).contains(4);
        List<String> found = new ArrayList<>();
        result.staged().locate(new long[] {1, 2}, (number, row) -> found.add(row.position() + " " + row.text()));
        assertThat(found).containsExactly("a.csv:8 first", "b.csv:4 second");
    }

    @Test
    void manyRecalledRowsAreSharedOutAndEachIsReadOnce() {
        List<Part> parts = reading.reader.recalled(List.of("few", "many"), """
                SELECT least(n, 1), 'a.csv', n, '{"n": "' || n || '"}', repeat('é', 5000) FROM range(1500) r(n) ORDER BY n""");
        SortedMap<Integer, RecordPart> all =
                new TreeMap<>(Map.of(0, (RecordPart) parts.get(0), 1, (RecordPart) parts.get(1)));
        List<Pass.Result<List<String>>> shares = new Pass<List<String>>(new Threads(7), route -> {
                    List<String> cells = new ArrayList<>();
                    route.read((leg, rows) -> {
                        while (rows.next()) {
                            cells.add(leg.part().label() + rows.cell(0));
                        }
                        return true;
                    });
                    return cells;
                })
                .over(all);
        assertThat(shares).filteredOn(share -> !share.value().isEmpty()).hasSizeGreaterThan(2);
        assertThat(shares.stream().flatMap(share -> share.value().stream()))
                .containsExactlyElementsOf(IntStream.range(0, 1500)
                        .mapToObj(n -> (n == 0 ? "few" : "many") + n)
                        .toList());
    }

    @Test
    void globsMatchVisibleFilesInNaturalOrder() throws IOException {
        for (String name : List.of(
                "in/s10.csv", "in/s9.csv", "in/.s1.csv", "in/~$s.csv", "in/old/S2.csv", "in/.git/s.csv", "top.csv")) {
            Files.createDirectories(folder.resolve(name).getParent());
            Files.writeString(folder.resolve(name), "");
        }
        Function<String, List<String>> labels =
                pattern -> SourceFiles.match(folder.resolve("in"), new Located(pattern, Reading.MODEL)).stream()
                        .map(SourceFile::label)
                        .toList();
        assertThat(labels.apply("*")).containsExactly("s9.csv", "s10.csv");
        assertThat(labels.apply("**/*.csv")).containsExactly("old/S2.csv", "s9.csv", "s10.csv");
        assertThat(labels.apply("../*.{csv,tsv}")).containsExactly("../top.csv");
        assertThat(labels.apply(folder + "/in/s?.csv")).containsExactly("s9.csv");
        assertThat(labels.apply("missing.csv")).isEmpty();
        assertThatThrownBy(() -> labels.apply("old")).hasMessageContaining("old/*.csv");
    }
}
