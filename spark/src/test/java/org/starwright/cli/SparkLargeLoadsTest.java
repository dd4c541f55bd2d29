package org.starwright.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.io.file.PathUtils;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.Table;
import org.apache.iceberg.io.CloseableIterable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.starwright.spark.Engines;

/** With no rows counting as few, small files take the path of large ones, and are cut between the executors. */
class SparkLargeLoadsTest {
    @TempDir
    Path folder;

    private static String lines(int from, int to, IntFunction<String> line) {
        return IntStream.rangeClosed(from, to).mapToObj(line).collect(Collectors.joining("\n", "", "\n"));
    }

    private static String sale(int number) {
        return switch (number % 97) {
            case 0 -> number + ",01/02/2024,\"never closed";
            case 1 -> number + ",01/02/2024,misfit,1.5x";
            case 2 -> number + ",01/02/2024,negative,-1";
            default -> number + "," + (number == 590 ? 13 : 1) + "/02/2024,\"a value\nof two lines\"," + number + ".25";
        };
    }

    private List<List<String>> load(String name, String engine) throws IOException {
        String model = """
                facts:
                  sales:
                    file: in/*
                    key: number
                    tolerate: 100
                    columns: { amount: 'decimal(9,2)' }
                    rules: [{ check: amount >= 0 }, { check: number <> 400, severity: warning }]
                exports: [{ object: sales, file: sales.csv }]
                """;
        Sandbox project = new Sandbox(folder.resolve(name))
                .write("starwright.yaml", model + engine)
                .write("in/1.csv", "number,day,note,amount\n" + lines(1, 600, SparkLargeLoadsTest::sale));
        String said = project.ok("run");
        project.write(
                "in/2.jsonl",
                lines(
                        500,
                        900,
                        number -> number == 800
                                ? "{broken"
                                : "{\"number\": %s, \"day\": \"2024-02-03\", \"note\": \"é\", \"amount\": %s}"
                                        .formatted(number, 890 - number)));
        try (OutputStream packed =
                new GZIPOutputStream(Files.newOutputStream(project.folder().resolve("in/3.csv.gz")))) {
            packed.write(
                    ("number,day,note,amount\n1000,14/02/2024,x,1\n" + lines(1001, 1100, SparkLargeLoadsTest::sale))
                            .getBytes(StandardCharsets.UTF_8));
        }
        said += project.ok("run");
        // The rejected rows are tried again without their files: some pass now, and the others keep their places.
        PathUtils.cleanDirectory(project.folder().resolve("in"));
        said += project.write("in/4.csv", "number,day,note,amount\n2000,14/02/2024,x,1\n")
                .write("starwright.yaml", model.replace("amount >= 0", "amount >= -5") + engine)
                .ok("run");
        assertThat(project.rows("select count(*) from fact_sales where amount = -5"))
                .containsExactly("1");
        return List.of(
                project.read("sales.csv").lines().toList(),
                project.rows("select * from audit.rejects order by all"),
                said.lines().filter(line -> line.contains("The first is")).toList());
    }

    @ParameterizedTest
    @ValueSource(strings = {"file", "remote"})
    void flawedFilesOfEachKindGiveDuckDbsKeysAndRejects(String scheme) throws IOException {
        List<List<String>> expected = load("embedded", "engine: duckdb");
        assertThat(expected).noneMatch(List::isEmpty);
        assertThat(load("spark", Engines.yaml(true, "warehouse: '" + scheme + "://" + folder.resolve("lake") + "'")))
                .isEqualTo(expected);
    }

    private Set<String> factFiles() throws IOException {
        Table facts = Engines.table(folder, "main/fact_sales");
        Set<String> files = new HashSet<>();
        try (CloseableIterable<FileScanTask> tasks = facts.newScan().planFiles()) {
            tasks.forEach(task -> files.add(task.file().location()));
        }
        return files;
    }

    @Test
    void aNightAddsFilesAndARekeyingRewritesOnlyThoseConcerned() throws IOException {
        String model = """
                dimensions:
                  customer: { file: customers*.csv, key: id, history: [city], changed_at: updated }
                facts:
                  sales: { file: sales*.csv, key: number, time: day, links: { customer: id } }
                """;
        Sandbox project = new Sandbox(folder)
                .write("starwright.yaml", model + Engines.yaml(true, ""))
                .write("customers1.csv", "id,city,updated\n1,Graz,2024-01-01\n2,Linz,2024-01-01\n")
                .write("sales1.csv", "number,id,day\n" + lines(1, 50, number -> number + ",1,2024-03-01"));
        project.ok("run", "--as-of", "2024-03-02");
        Set<String> first = factFiles();
        project.write("sales2.csv", "number,id,day\n" + lines(51, 99, number -> number + ",1,2024-03-05"))
                .ok("run", "--as-of", "2024-03-06");
        Set<String> second = factFiles();
        assertThat(first).isNotEmpty();
        assertThat(second).containsAll(first).hasSizeGreaterThan(first.size());

        project.write("customers2.csv", "id,city,updated\n1,Wien,2024-03-03\n").ok("run", "--as-of", "2024-03-07");
        assertThat(
                        project.rows(
                                "select city, count(*) from fact_sales join dim_customer using (customer_key) group by 1 order by 1"))
                .containsExactly("Graz,50", "Wien,49");
        assertThat(factFiles()).filteredOn(second::contains).containsExactlyInAnyOrderElementsOf(first);
    }
}
