package org.starwright.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.starwright.sql.Sql;

class GenerateTest {
    private static final String MODEL = """
            variables: { zone: Europe/Paris }
            timezone: ${zone}
            dictionaries:
              country:
                master: { rows: [{ code: DE, name: Germany }, { code: FR, name: "Frank's (land)" }] }
                translation: { file: in/spellings.csv }
            enumerations:
              channel: { of: [sales.channel_name] }
            tables:
              unit: { file: in/units.json, key: id, tree: { parent: parent, label: name } }
              big: { sql: "select * from sales -- all of it\\n where amount > 5", store: false }
              totals: { sql: "select count(*) as \\"order\\", sum(amount) as amount from big" }
            views:
              leaves: select id, depth from unit where is_leaf
            dimensions:
              date: { calendar: { from: 2024-01-01, to: 2024-06-30 } }
              product: { file: in/products.csv, key: sku, history: [colour] }
              customer:
                file: in/customers.csv
                key: id
                columns:
                  country: { translate: country, dictionary: country }
                  boss: { lookup: customer.name, match: { boss_id: id } }
                history: [country]
                changed_at: updated
            facts:
              sales:
                file: in/sales*.csv
                key: no
                time: day
                tolerate: 1
                columns: { amount: "decimal(8,2)" }
                links: { customer: buyer, product: sku, date: day, channel: channel_name }
            exports:
              - { object: sales, file: out/sales.parquet }
              - { object: channel, file: out/channel.btx }
            """;

    @TempDir
    Path folder;

    private Sandbox project(String name) throws IOException {
        return new Sandbox(folder.resolve(name))
                .write("starwright.yaml", MODEL)
                .write("in/spellings.csv", "value,code\nDeutschland,DE\n")
                .write(
                        "in/units.json",
                        "[{\"id\": 1, \"name\": \"All\"}, {\"id\": 2, \"name\": \"North\", \"parent\": 1}]")
                .write("in/products.csv", "sku,colour\nP1,red\nP2, blue \n")
                .write(
                        "in/customers.csv",
                        "id,name,country,boss_id,updated\n1,Ana,Deutschland,,2024-01-01\n1,Ana,fr,,2024-03-01\n2,Bo,Oz,1,2024-01-01\n")
                .write(
                        "in/sales1.csv",
                        "no,buyer,sku,day,channel_name,amount\n1,1,P1,2024-02-01,web,1.50\n2,1,P2,2024-04-01,shop,7\n")
                .write(
                        "in/sales2.csv",
                        "no,buyer,sku,day,channel_name,amount\n3,9,P1,2024-07-04,,8\n4,2,P1,2024-02-01,web,oops\n");
    }

    @Test
    void thePlansGiveOnABareDuckDbWhatAFirstRunGives() throws IOException, SQLException {
        String early =
                "  early: { file: in/sales2.csv, key: no, columns: { month: { lookup: date.month, match: { day: date } } } }\n";
        Sandbox project = project("a").write("starwright.yaml", MODEL.replace("facts:\n", "facts:\n" + early));
        project.ok("generate");
        assertThat(project.read("plans/order.txt")).contains("catch-up.sql");
        assertThat(project.folder().resolve("warehouse.duckdb")).doesNotExist();
        project.ok("run");
        try (Connection bare = DriverManager.getConnection("jdbc:duckdb:");
                Statement sql = bare.createStatement()) {
            sql.execute("SET file_search_path = " + Sql.literal(project.folder().toString()));
            for (String plan : project.read("plans/order.txt").lines().skip(1).toList()) {
                sql.execute(project.read("plans/" + plan));
            }
            sql.execute("ATTACH %s AS ran (READ_ONLY)"
                    .formatted(Sql.literal(
                            project.folder().resolve("warehouse.duckdb").toString())));
            List<String> tables = lines(
                    sql,
                    "SELECT table_name FROM information_schema.tables WHERE table_catalog = 'ran' AND table_schema = 'main'");
            assertThat(tables)
                    .contains(
                            "ref_country",
                            "ref_country_translation",
                            "dim_customer",
                            "fact_sales",
                            "unit_closure",
                            "leaves");
            for (String table : tables) {
                assertThat(lines(sql, "SELECT CAST(t AS TEXT) FROM memory." + table + " t"))
                        .as(table)
                        .isNotEmpty()
                        .containsExactlyInAnyOrderElementsOf(
                                lines(sql, "SELECT CAST(t AS TEXT) FROM ran." + table + " t"));
            }
        }
    }

    private static List<String> lines(Statement sql, String query) throws SQLException {
        List<String> lines = new ArrayList<>();
        try (ResultSet rows = sql.executeQuery(query)) {
            while (rows.next()) {
                lines.add(rows.getString(1));
            }
        }
        return lines;
    }

    @Test
    void thePlansAreTheSameAtAnotherTimeAndPlace() throws IOException {
        Sandbox first = project("a");
        Sandbox second = project("b [2]/deeper");
        List<String> written = first.ok("generate")
                .lines()
                .filter(line -> line.startsWith("Write "))
                .toList();
        second.ok("generate");
        assertThat(written).contains("Write customer/build.sql", "Write customer/load.sql", "Write sales/export.sql");
        for (String line : written) {
            String plan = line.replace("Write ", "plans/");
            assertThat(second.read(plan)).isEqualTo(first.read(plan));
        }
        assertThat(first.read("plans/customer/load.sql"))
                .contains("'in/customers.csv'")
                .doesNotContain("Ana");
        assertThat(first.read("plans/unit/load.sql")).doesNotContain("North");
        assertThat(first.read("plans/unit/.gitignore")).contains("*.rows");
    }

    @Test
    void removesOnlyItsOwnObsoletePlans() throws IOException {
        Sandbox project = new Sandbox(folder)
                .write("starwright.yaml", "tables: { a: { rows: [{ x: 1 }] }, b: { from: a }, c: { from: a } }");
        project.ok("generate");
        project.write("plans/b/mine.sql", project.read("plans/b/load.sql"))
                .write("starwright.yaml", "tables: { a: { rows: [{ x: 1 }] } }");
        assertThat(project.ok("generate")).contains("Remove b/load.sql").doesNotContain("Write a/");
        assertThat(folder.resolve("plans/b").toFile().list()).containsExactly("mine.sql");
        assertThat(folder.resolve("plans/c")).doesNotExist();

        project.write("plans/a/load.sql", "select 'mine';");
        assertThat(project.expect(1, "generate")).contains("load.sql", "did not write");
        assertThat(project.read("plans/a/load.sql")).isEqualTo("select 'mine';");
    }
}
