package org.starwright.studio;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.starwright.api.Explorer;
import org.starwright.api.Stage;
import org.starwright.report.RowPage;
import org.starwright.report.RowRequest;

/** Sources that are large enough to be previewed from their heads. */
class LargeSourceTest extends HttpTestBase {
    private static final int ROWS = 30_000;
    private static final String PADDING = "x".repeat(300);
    private static final RowRequest FIRST_PAGE = new RowRequest(Map.of(), null, false, 0, 50);

    private void writeMany(String settings, IntFunction<String> day) {
        write("many1.csv", "n,day,padding\n-1,,\n");
        write(
                "many2.csv",
                IntStream.range(0, ROWS)
                        .mapToObj(n -> n + "," + day.apply(n) + "," + PADDING)
                        .collect(Collectors.joining("\n", "n,day,padding\n", "\n")));
        write("many3.csv", "n,day,padding,late\n-2,,,yes\n");
        write("starwright.yaml", "tables:\n  many: { file: many*.csv" + settings + " }\n");
    }

    private Explorer explorer() {
        return studio.workspace().explorer();
    }

    @Test
    void theHeadGivesTheFirstRowsOfTheWhole() {
        writeMany("", n -> "2024-01-31");
        for (Stage stage : List.of(Stage.RAW, Stage.VALID)) {
            RowPage head = explorer().rows("many", stage, FIRST_PAGE, true);
            RowPage whole = explorer().rows("many", stage, FIRST_PAGE, false);
            assertThat(head.partial()).isTrue();
            assertThat(head.total()).isEqualTo(2001);
            assertThat(whole.partial()).isFalse();
            assertThat(whole.total()).isEqualTo(ROWS + 2);
            assertThat(head.grid().named()).isEqualTo(whole.grid().named()).hasSize(50);
            assertThat(explorer().rows("many", stage, FIRST_PAGE, true)).isEqualTo(whole);
        }
    }

    @Test
    void theWholeIsSortedPagedAndProfiled() {
        writeMany("", n -> "2024-01-31");
        RowPage page = explorer().rows("many", Stage.VALID, new RowRequest(Map.of("n", ">=0"), "n", true, 20_990, 20));
        assertThat(page.grid().rows())
                .map(row -> row.number(0))
                .startsWith(9009L)
                .endsWith(8990L)
                .hasSize(20);
        assertThat(explorer()
                        .profile("many", Stage.VALID, Map.of(), false, false)
                        .columns()
                        .get(0)
                        .greatest())
                .isEqualTo("29999");
    }

    @Test
    void thePageSaysThatItShowsTheHeadAndAsksForTheRest() {
        writeMany("", n -> "2024-01-31");
        assertThat(fragment("/objects/many/valid").body())
                .contains("of the first 2,001 rows", "/objects/many/valid?whole=1");
        assertThat(fragment("/objects/many/valid?whole=1").body())
                .contains("of 30,002 rows")
                .doesNotContain("whole=1");
    }

    @Test
    void aPreviewWarnsOfTheHeadAndReadsOnWhereThatFallsShort() {
        List<String> shown = new ArrayList<>();
        writeMany("", n -> "2024-01-31");
        assertThat(project().preview("many", Stage.VALID, 2, row -> shown.add(row.text(0))))
                .singleElement()
                .asString()
                .contains("only the first rows");
        writeMany(", where: n > 29000", n -> "2024-01-31");
        assertThat(project().preview("many", Stage.VALID, 2, row -> shown.add(row.text(0))))
                .isEmpty();
        writeMany(", where: n >= 0", n -> n < 20_000 ? "01/02/2024" : "13/02/2024");
        assertThat(project().preview("many", Stage.VALID, 1, row -> shown.add(row.text(1))))
                .isEmpty();
        assertThat(shown).containsExactly("-1", "0", "29001", "29002", "2024-02-01");
    }

    @Test
    void theHeadOfALoadedDimensionLooksUpAmongAllItsMembers() {
        writeMany("", n -> String.valueOf(ROWS - 1 - n));
        String model =
                "dimensions:\n  many: { file: many2.csv, key: n, columns: { back: { lookup: many.day, match: { day: n } } } }\n";
        write("starwright.yaml", model);
        project().run();
        assertThat(explorer()
                        .rows("many", Stage.VALID, FIRST_PAGE, true)
                        .grid()
                        .named()
                        .get(7))
                .containsEntry("back", 7L);

        write("starwright.yaml", model.replace("back:", "twice: { expr: n * 2 }, back:"));
        assertThat(explorer()
                        .rows("many", Stage.VALID, FIRST_PAGE, true)
                        .grid()
                        .named()
                        .get(7))
                .containsEntry("twice", 14L);
        assertThat(explorer()
                        .rows("many", Stage.VALID, FIRST_PAGE)
                        .grid()
                        .named()
                        .get(7))
                .containsEntry("back", 7L);
    }

    @Test
    void aLoadedParquetFileHasAHeadToo() {
        write("starwright.yaml", """
                tables:
                  made: { sql: 'SELECT range AS n, md5(range::TEXT) || md5(n::TEXT || 1) AS noise FROM range(300000)' }
                exports: [{ object: made, file: made.parquet }]
                """);
        project().run();
        write("starwright.yaml", "tables:\n  many: { file: made.parquet }\n");
        project().run();
        RowPage head = explorer().rows("many", Stage.VALID, FIRST_PAGE, true);
        assertThat(head.total()).isEqualTo(2000);
        assertThat(head.grid())
                .isEqualTo(explorer().rows("many", Stage.VALID, FIRST_PAGE).grid());
    }
}
