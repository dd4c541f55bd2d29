package org.starwright.init;

import static org.assertj.core.api.Assertions.assertThat;
import static org.starwright.init.InitPropertyTest.rows;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.starwright.api.NewProject;
import org.starwright.api.Project;
import org.starwright.engine.Engine;
import org.starwright.engine.duckdb.DuckDb;
import org.starwright.sql.Sql;

class InitializerTest {
    private static Project initAndRun(Path folder) {
        NewProject.init(folder, List.of(folder));
        Project project = Project.open(folder);
        project.run();
        return project;
    }

    @Test
    void whatLiesOutsideTheSampleStillCounts(@TempDir Path folder) throws IOException {
        List<String> lines = new ArrayList<>(List.of("sale_id,shop_id,shop_name,sold_on,amount"));
        for (int row = 0; row < 100_000; row++) {
            lines.add(
                    row == 15_000
                            ? "7,1,Renamed,1980-05-05,0.5"
                            : "%s,%s,Shop %2$s,2024-01-01,1".formatted(row, row % 9));
        }
        Files.write(folder.resolve("sales.csv"), lines);

        Project project = initAndRun(folder);

        assertThat(rows(project, "SELECT count(*), sum(amount), min(date_key) FROM fact_sales"))
                .containsExactly("100000,99999.5,19800505");
    }

    @Test
    void eachSheetIsATable(@TempDir Path folder) throws IOException {
        try (OutputStream file = Files.newOutputStream(folder.resolve("shop.xlsx"));
                Workbook workbook = new Workbook(file, "test", "1.0")) {
            sheet(workbook, "About", "These are our sales");
            sheet(workbook, "Products", "id,name", "1,Green tea", "2,Black tea");
            sheet(workbook, "Sales", "product_id,amount", "1,5", "1,5", "2,7");
        }

        assertThat(
                        rows(
                                initAndRun(folder),
                                "SELECT name, sum(amount) FROM fact_sales JOIN dim_products USING (products_key) GROUP BY 1 ORDER BY 1"))
                .containsExactly("Black tea,7", "Green tea,10");
    }

    private static void sheet(Workbook workbook, String name, String... lines) {
        Worksheet sheet = workbook.newWorksheet(name);
        for (int row = 0; row < lines.length; row++) {
            String[] cells = lines[row].split(",", -1);
            for (int column = 0; column < cells.length; column++) {
                sheet.value(row, column, cells[column]);
            }
        }
    }

    @Test
    void declaredKeysNeedNoEvidence(@TempDir Path folder) {
        try (Engine engine = DuckDb.inMemory(ZoneOffset.UTC)) {
            SourceTable kinds = table(
                    engine,
                    "kinds",
                    "SELECT 1 AS a, 'x' AS b UNION ALL SELECT 2, 'y'",
                    new SourceTable.Constraints(List.of("a"), List.of()));
            SourceTable uses = table(
                    engine,
                    "uses",
                    "SELECT 1 AS c, 2.5 AS d UNION ALL SELECT 1, 3.5",
                    new SourceTable.Constraints(
                            List.of(), List.of(new SourceTable.ForeignKey(List.of("c"), "kinds", List.of("a")))));
            new Initializer(folder).fromTables(engine, List.of(kinds, uses), List.of());
        }
        Project project = Project.open(folder);
        project.run();

        assertThat(rows(project, "SELECT b, sum(d) FROM fact_uses JOIN dim_kinds USING (kinds_key) GROUP BY 1"))
                .containsExactly("x,6.0");
    }

    private static SourceTable table(Engine engine, String title, String query, SourceTable.Constraints constraints) {
        return new SourceTable(
                title,
                Map.of("sql", query),
                Sql.enclosed(query),
                engine.describe(query),
                Map.of(),
                false,
                null,
                constraints,
                List.of());
    }
}
