package org.starwright.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.starwright.engine.Engine;
import org.starwright.engine.duckdb.DuckDb;
import org.starwright.spark.Engines;

class SparkCommandsTest {
    private static final String STAR = """
            dictionaries:
              country: { master: { rows: [{ code: AT, name: Austria }, { code: FR, name: France }] } }
            enumerations:
              channel: { of: [sales.channel_name] }
            dimensions:
              date: { calendar: { from: 2024-01-01, to: 2024-12-31 } }
              customer:
                file: in/customers.csv
                key: id
                columns: { country: { translate: country, dictionary: country } }
                history: [country]
                changed_at: updated
                deletes: missing
            facts:
              sales:
                file: in/sales*.csv
                key: number
                time: day
                tolerate: 1
                columns: { amount: 'decimal(9,2)' }
                links: { customer: id, channel: channel_name, date: day }
            views:
              totals: select country, sum(amount) as amount from sales join customer using (customer_key) group by 1
            """;
    private static final List<String> TABLES =
            List.of("dim_customer", "fact_sales", "channel", "totals", "audit.rejects", "audit.unmatched");

    @TempDir
    Path folder;

    private static void firstDay(Sandbox project) throws IOException {
        project.write(
                        "in/customers.csv",
                        "id,country,updated\n1,Austria,2024-01-01\n2,FR,2024-01-01\n3,Peru,2024-01-01\n")
                .write(
                        "in/sales1.csv",
                        "number,id,day,hour,channel_name,amount\n1,1,2024-03-01,09:05,web,1.50\n2,2,2024-03-02,10:00,shop,2\n3,9,2024-03-02,,web,3\n4,1,2024-03-02,,web,1.505\n")
                .ok("run", "--as-of", "2024-03-03");
    }

    private static void secondDay(Sandbox project) throws IOException {
        project.write(
                        "in/customers.csv",
                        "id,country,updated\n1,France,2024-02-01\n3,Peru,2024-01-01\n4,AT,2024-03-03\n9,AT,2024-03-03\n")
                .write(
                        "in/sales2.csv",
                        "number,id,day,hour,channel_name,amount\n2,2,2024-03-02,11:00,mail,2.25\n5,4,2024-03-04,,web,5\n")
                .ok("run", "--as-of", "2024-03-05");
    }

    private static List<List<String>> tables(Sandbox project) {
        return TABLES.stream()
                .map(table -> project.rows("select * from " + table + " order by all"))
                .toList();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aMovedWarehouseGoesOnLikeOneThatStayed(boolean allOnCluster) throws IOException {
        Sandbox stayed = new Sandbox(folder.resolve("stayed")).write("starwright.yaml", STAR + "engine: duckdb");
        Sandbox moved = new Sandbox(folder.resolve("moved")).write("starwright.yaml", STAR + "engine: duckdb");
        firstDay(stayed);
        firstDay(moved);
        assertThat(moved.expect(2, "move")).contains("engine is DuckDB");
        moved.write("starwright.yaml", STAR + Engines.yaml(allOnCluster, ""));
        assertThat(moved.ok("move")).contains("as of run 1");
        assertThat(moved.expect(1, "move")).contains("never overwrites");
        List<List<String>> first = tables(stayed);
        assertThat(tables(moved)).isEqualTo(first);

        secondDay(stayed);
        secondDay(moved);
        assertThat(tables(moved)).isEqualTo(tables(stayed)).isNotEqualTo(first);
        stayed.ok("undo");
        moved.ok("undo");
        assertThat(tables(moved)).isEqualTo(tables(stayed));
        moved.ok("undo");
        assertThat(moved.expect(2, "sql", "select * from fact_sales")).contains("does not exist");
    }

    @Test
    void aFirstLoadOnTheClusterEqualsDuckDbs() throws IOException {
        Sandbox embedded = new Sandbox(folder.resolve("embedded")).write("starwright.yaml", STAR + "engine: duckdb");
        Sandbox spark = new Sandbox(folder.resolve("spark")).write("starwright.yaml", STAR + Engines.yaml(true, ""));
        firstDay(embedded);
        firstDay(spark);
        assertThat(tables(spark)).isEqualTo(tables(embedded));
    }

    @ParameterizedTest
    @CsvSource({"csv, false", "tsv.gz, true", "parquet, false", "parquet, true", "jsonl, true", "xlsx, false"})
    void anExportIsTheSameFile(String extension, boolean allOnCluster) throws IOException {
        String model = "tables: { t: { file: t.csv } }\nexports: [{ object: t, file: out/t." + extension + " }]\n";
        List<List<String>> read = new ArrayList<>();
        for (String engine : List.of("engine: duckdb", Engines.yaml(allOnCluster, ""))) {
            Path project = folder.resolve("project" + read.size());
            new Sandbox(project)
                    .write("starwright.yaml", model + engine)
                    .write(
                            "t.csv",
                            "n,text,amount,day,moment,clock\n1,\"a,\"\"é\",1.25,2024-01-31,2024-01-31 10:00:00.5,09:05:01\n2,,,,,\n")
                    .ok("run");
            Sandbox reader = new Sandbox(project.resolve("out"))
                    .write("starwright.yaml", "tables: { t: { file: t." + extension + " } }\nengine: duckdb");
            reader.ok("run");
            read.add(reader.rows("select * from t order by 1"));
        }
        assertThat(read.get(1)).hasSize(2).isEqualTo(read.get(0));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void parquetFilesAreReadAlike(boolean allOnCluster) throws IOException {
        String columns = "n, n::text || 'x' as code, n / 2 as ratio, timestamp '2024-03-31 02:30:00' as moment";
        try (Engine writer = DuckDb.inMemory(ZoneOffset.UTC)) {
            for (int file = 1; file <= 2; file++) {
                String query = "select %s from range(%s, %s) r(n)".formatted(columns, file * 10, file * 13);
                writer.writes().writeParquet(query, folder.resolve(file + ".parquet"));
            }
        }
        String model = "facts: { f: { file: ../*.parquet, key: n, tolerate: 9, columns: { ratio: integer } } }\n";
        List<List<String>> read = new ArrayList<>();
        for (String engine : List.of("engine: duckdb", Engines.yaml(allOnCluster, ""))) {
            Sandbox project = new Sandbox(folder.resolve("p" + read.size())).write("starwright.yaml", model + engine);
            project.ok("run");
            read.add(project.rows("select n, code, ratio, moment from fact_f order by 1"));
            read.add(project.rows("select file, line, value, reason from audit.rejects order by 1, 2"));
        }
        assertThat(read.subList(2, 4)).isEqualTo(read.subList(0, 2)).noneMatch(List::isEmpty);
    }

    @Test
    void checkNamesWhatSparkLacksAndWritesNothing() throws IOException {
        Sandbox project = new Sandbox(folder).write("t.csv", "a,day\n1,2024-01-01\n");
        String model = "tables: { t: { file: t.csv, columns: { b: { expr: \"%s\" } } } }";
        project.write("starwright.yaml", model.formatted("strftime(day, '%Y')"));
        assertThat(project.expect(2, "check")).contains("starwright.yaml:1", "t.b", "on Spark", "strftime");
        project.write("starwright.yaml", model.formatted("split(day::text, '-')"));
        assertThat(project.expect(2, "check")).contains("t.b", "array<string>", "not supported on Spark");
        project.write("starwright.yaml", model.formatted("a + 1"));
        project.ok("check");
        project.ok("plan");

        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("starwright.yaml", "t.csv");
    }

    @Test
    void generateWritesDuckDbsPlans() throws IOException {
        Sandbox project =
                new Sandbox(folder).write("t.csv", "a\n1\n").write("starwright.yaml", "tables: { t: { file: t.csv } }");
        project.ok("generate");
        assertThat(folder.resolve("plans/t")).isDirectoryContaining("glob:**.sql");
        assertThat(folder.resolve("warehouse")).doesNotExist();
    }

    @Test
    void anotherProjectFindsTheSharedDimensionsThatAreListed() throws IOException {
        new Sandbox(folder.resolve("owner")).write("starwright.yaml", """
                        dimensions:
                          shop: { rows: [{ id: a }, { id: b }], key: id }
                          unlisted: { rows: [{ id: a }], key: id }
                        shared_dimensions:
                          shop: { provider: shop }
                        """).ok("run");
        String model =
                "metastore: ../owner/metastore\nfacts: { sales: { rows: [{ n: 1, id: b }], key: n, links: { %s: id } } }";
        Sandbox user = new Sandbox(folder.resolve("user")).write("starwright.yaml", model.formatted("unlisted"));
        assertThat(user.expect(1, "check")).contains("shared dimension unlisted", "on Spark");
        user.write("starwright.yaml", model.formatted("shop")).ok("run");
        assertThat(user.rows("select shop_key from fact_sales")).containsExactly("2");
    }

    @Test
    void sqlOnlyReads() throws IOException {
        Sandbox project = new Sandbox(folder).write("starwright.yaml", "tables: { t: { rows: [{ a: 1 }] } }");
        project.ok("run");
        for (String statement :
                List.of("delete from t", "drop table t", "insert into t values (2)", "create table u as select 1")) {
            assertThat(project.expect(2, "sql", statement)).contains("only reads");
        }
        assertThat(project.rows("select * from t;")).containsExactly("1");
    }

    @Test
    void projectsShareACatalogInTheirOwnNamespaces() throws IOException {
        for (String name : List.of("north", "south")) {
            Sandbox project = new Sandbox(folder.resolve(name))
                    .write(
                            "starwright.yaml",
                            "tables: { t: { rows: [{ a: " + name + " }] } }\n"
                                    + Engines.yaml(false, "warehouse: ../warehouse")
                                            .replace("master:", "namespace: " + name + ", master:"));
            project.ok("run");
            assertThat(project.rows("select a, run from t, audit.runs")).containsExactly(name + ",1");
            assertThat(Engines.table(folder, name + "/t").currentSnapshot().summary())
                    .containsEntry("total-records", "1");
        }
    }
}
