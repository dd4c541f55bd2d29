package org.starwright.studio;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.starwright.api.Explorer;
import org.starwright.api.Stage;
import org.starwright.report.Outline;
import org.starwright.report.Pivot;
import org.starwright.report.Profile;
import org.starwright.report.QueryLimits;
import org.starwright.report.Question;
import org.starwright.report.RowPage;
import org.starwright.report.RowRequest;
import org.starwright.sql.Sql;
import org.starwright.sql.Values;

class ExplorerTest extends HttpTestBase {
    private Explorer explorer() {
        return studio.workspace().explorer();
    }

    private List<String> firstColumn(String object, Stage stage, String column, String filter) {
        RowPage page = explorer().rows(object, stage, new RowRequest(Map.of(column, filter), null, false, 0, 50));
        return page.grid().named().stream()
                .map(row -> Values.text(row.get("bill")))
                .toList();
    }

    @Test
    void tellsEachObjectsState() {
        assertThat(explorer().outline().object("bills").state()).isEqualTo(Outline.State.NOT_LOADED);
        run();
        assertThat(explorer().outline().object("bills").state()).isEqualTo(Outline.State.CURRENT);
        assertThat(explorer().outline().object("bills").description().rows()).isEqualTo(4);
        assertThat(explorer().outline().object("hidden").state()).isEqualTo(Outline.State.NOT_STORED);
        write("bills2.csv", "bill,billed,firm_id,payer,amount\n");
        assertThat(explorer().outline().object("bills").state()).isEqualTo(Outline.State.FILES_CHANGED);
        write("starwright.yaml", Shop.MODEL.replace("* 2", "* 3"));
        assertThat(explorer().outline().object("bills").state()).isEqualTo(Outline.State.MODEL_CHANGED);
        assertThat(explorer().outline().object("firm").state()).isEqualTo(Outline.State.CURRENT);
    }

    @Test
    void tracesAColumnBothWays() {
        run();
        Function<Outline.Place, String> name = place -> place.holder() + ":" + place.column();
        assertThat(explorer().outline().lineage(Outline.Place.of("bills", "amount")))
                .extracting(flow -> name.apply(flow.from()) + " > " + name.apply(flow.to()))
                .containsExactly("bills*.csv:amount > bills:amount", "bills:amount > bills:gross");
        assertThat(explorer().outline().lineage(Outline.Place.of("firm", "country")))
                .extracting(flow -> name.apply(flow.from()))
                .contains("firms.csv:country", "country:", "spellings.csv:");
    }

    @Test
    void filtersEachStage() {
        run();
        assertThat(firstColumn("bills", Stage.RAW, "payer", "BO")).containsExactly("4", "5");
        assertThat(firstColumn("bills", Stage.RAW, "amount", ">= 10.5")).containsExactly("1", "2", "4");
        assertThat(firstColumn("bills", Stage.RAW, "billed", "> 2024")).hasSize(5);
        assertThat(firstColumn("bills", Stage.VALID, "payer", "BO")).containsExactly("4");
        assertThat(firstColumn("bills", Stage.STORED, "amount", ">= 10.5")).containsExactly("1", "2", "4");
        assertThat(firstColumn("bills", Stage.STORED, "amount", "20")).containsExactly("2");
        assertThat(firstColumn("bills", Stage.STORED, "billed", "2024-10")).containsExactly("3", "4");
        assertThat(firstColumn("bills", Stage.STORED, "billed", "<2024-06-15")).containsExactly("1");
        assertThat(firstColumn("bills", Stage.STORED, "amount", "1 OR true")).isEmpty();
        assertThat(firstColumn("bills", Stage.STORED, "payer", "' OR ''='")).isEmpty();
        assertThat(firstColumn("bills", Stage.STORED, "payer", "=")).isEmpty();
    }

    @Test
    void showsEachStageOfATranslation() {
        run();
        RowRequest all = new RowRequest(Map.of(), null, false, 0, 50);
        for (Stage stage : Stage.values()) {
            assertThat(explorer().rows("country.translation", stage, all).total())
                    .isEqualTo(4);
        }
    }

    @Test
    void filtersAndProfilesALargeSource() {
        write(
                "many.csv",
                IntStream.range(0, 200_000)
                        .mapToObj(n -> n + "," + (n % 4 == 0 ? "" : "k" + n % 2))
                        .collect(Collectors.joining("\n", "bill,kind\n", "\n")));
        write("starwright.yaml", "tables:\n  many: { file: many.csv }\n");
        assertThat(firstColumn("many", Stage.RAW, "bill", "=199999")).containsExactly("199999");
        assertThat(firstColumn("many", Stage.VALID, "bill", ">199998")).containsExactly("199999");
        project().run();
        assertThat(explorer()
                        .profile("many", Stage.STORED, Map.of(), false, false)
                        .rows())
                .isBetween(1L, 199_999L);
        Profile.Entry kind = explorer()
                .profile("many", Stage.STORED, Map.of(), true, false)
                .columns()
                .get(1);
        assertThat(kind)
                .isEqualTo(new Profile.Entry(
                        kind.column(),
                        150_000,
                        2,
                        "k0",
                        "k1",
                        List.of(new Profile.Frequency("k1", 100_000), new Profile.Frequency("k0", 50_000))));
    }

    @Test
    void aPivotAsksForEachTotal() {
        run();
        Pivot pivot = explorer()
                .pivot(
                        Question.of("bills", List.of("firm.city"), List.of("firms")),
                        "date.month_name",
                        true,
                        QueryLimits.DEFAULT);
        Function<Pivot.Line, String> text = line -> line.labels() + Sql.list(line.cells(), cell -> cell.text(0));
        assertThat(pivot.across()).containsExactly("February", "June", "October");
        assertThat(pivot.lines()).map(text).containsExactly("[Leeds]1, 1, , 1", "[Reno], , 1, 1", "[York], , 1, 1");
        assertThat(text.apply(pivot.total())).isEqualTo("[]1, 1, 2, 2");
    }
}
