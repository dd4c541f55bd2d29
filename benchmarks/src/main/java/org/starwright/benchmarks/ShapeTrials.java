package org.starwright.benchmarks;

import java.io.IOException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.file.Files;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Work of other shapes than the star's first two days, to find what is slow. They have no targets. */
final class ShapeTrials {
    private static final int NIGHTS = 100;
    private static final int STARS = 100;

    static final List<Trial> ALL = List.of(
            InputTrials.sales("parquet", "formats/sales.parquet", "day1/sales.csv"),
            InputTrials.sales("json-lines", "formats/sales.jsonl", "day1/sales.csv"),
            InputTrials.sales("gzip", "formats/sales.csv.gz", "day1/sales.csv"),
            new Trial("small-files", ShapeTrials::smallFiles, Trial.Check.of("sales")),
            keys("long"),
            keys("composite"),
            new Trial("wide", workspace -> wide(workspace, "first"), Trial.Check.of("wide")),
            new Trial(
                    "wide-changed",
                    workspace -> {
                        wide(workspace, "first");
                        return wide(workspace, "second");
                    },
                    Trial.Check.of("wide")),
            new Trial(
                    "many-versions",
                    workspace -> workspace
                            .model("versions")
                            .input("versions/prices.csv", "prices.csv")
                            .input("versions/readings.csv", "readings.csv")
                            .starwright("run"),
                    Trial.Check.of("versions")),
            new Trial(
                    "all-changed",
                    workspace -> StarTrials.changes(workspace, "moved/customers.csv"),
                    Trial.Check.of("star")),
            new Trial("second-extract", ShapeTrials::secondExtract, Trial.Check.of("extracts")),
            new Trial("many-objects", ShapeTrials::manyObjects, Trial.Check.of("objects")),
            new Trial("dictionary-change", ShapeTrials::dictionaryChange, Trial.Check.of("labels-translated")),
            new Trial("check", workspace -> beforeSecondDay(workspace).starwright("check"), Trial.Check.NONE),
            new Trial(
                    "plan",
                    workspace -> beforeSecondDay(workspace).starwright("plan", "--as-of", StarTrials.SECOND_DAY),
                    Trial.Check.NONE),
            new Trial("undo", ShapeTrials::undo, Trial.Check.of("star")),
            new Trial("night-1", workspace -> nights(workspace, 1), Trial.Check.of("star")),
            new Trial("night-" + NIGHTS, workspace -> nights(workspace, NIGHTS), Trial.Check.of("star")));

    private ShapeTrials() {}

    private static Trial keys(String kind) {
        return new Trial(
                kind + "-keys",
                workspace -> workspace
                        .model(kind + "-keys")
                        .input("keys/" + kind + "-customers.csv", "customers.csv")
                        .input("keys/" + kind + "-sales.csv", "sales.csv")
                        .starwright("run"),
                Trial.Check.of(kind + "-keys"));
    }

    private static Measurement smallFiles(Workspace workspace) throws IOException {
        Files.createSymbolicLink(
                workspace.folder().resolve("in"), workspace.generated("pieces").toAbsolutePath());
        return workspace.model("pieces").input("day1/sales.csv", "plain.csv").starwright("run");
    }

    private static Measurement wide(Workspace workspace, String file) throws IOException {
        return workspace
                .model("wide")
                .input("wide/" + file + ".csv", "things.csv")
                .starwright("run");
    }

    private static Measurement secondExtract(Workspace workspace) throws IOException {
        workspace
                .model("extracts")
                .input("day1/customers.csv", "in/2025-12-31.csv")
                .starwright("run");
        return workspace.input("day2/customers.csv", "in/2026-01-02.csv").starwright("run");
    }

    /** Each star has a hundredth of the sales. */
    private static Measurement manyObjects(Workspace workspace) throws IOException {
        Function<String, String> numbered = line -> IntStream.rangeClosed(1, STARS)
                .mapToObj(star -> line.replace("#", Integer.toString(star)))
                .collect(Collectors.joining());
        Files.writeString(
                workspace.folder().resolve("starwright.yaml"),
                "dimensions:\n"
                        + numbered.apply("  product_#: { file: products.csv, key: product_id, history: [category] }\n")
                        + "facts:\n"
                        + numbered.apply(
                                "  sales_#: { file: sales.csv, key: order_id, time: order_date, links: { product_#: product_id } }\n"));
        BigDecimal share = workspace
                .scale()
                .divide(BigDecimal.valueOf(STARS), 6, RoundingMode.UP)
                .max(Scenarios.THOUSAND_SALES);
        return workspace
                .at(share)
                .input("day1/products.csv", "products.csv")
                .input("day1/sales.csv", "sales.csv")
                .starwright("run");
    }

    /** One entry in a hundred is added, which mends the facts that were loaded without it. */
    private static Measurement dictionaryChange(Workspace workspace) throws IOException {
        workspace
                .model("labels-translated")
                .input("labels/master-incomplete.csv", "master.csv")
                .input("labels/rows-100000.csv", "rows.csv")
                .starwright("run");
        return workspace.input("labels/master-100000.csv", "master.csv").starwright("run");
    }

    private static Workspace beforeSecondDay(Workspace workspace) throws IOException {
        StarTrials.firstDay(workspace).starwright("run", "--as-of", StarTrials.FIRST_DAY);
        return StarTrials.secondDaysFiles(workspace);
    }

    private static Measurement undo(Workspace workspace) throws IOException {
        beforeSecondDay(workspace).starwright("run", "--as-of", StarTrials.SECOND_DAY);
        Files.delete(workspace.folder().resolve("seen/second.csv"));
        Files.delete(workspace.folder().resolve("in/sales2.csv"));
        return workspace.starwright("undo");
    }

    /** Measures the last of so many nights. */
    private static Measurement nights(Workspace workspace, int nights) throws IOException {
        Measurement last =
                StarTrials.firstDay(workspace).starwright("run", "--env", "changes", "--as-of", StarTrials.FIRST_DAY);
        for (int night = 0; night < nights; night++) {
            String customers = "nights/customers/night=" + night + "/data_0.csv";
            String sales = "nights/sales/night=" + night + "/data_0.csv";
            if (Files.exists(workspace.generated(customers))) {
                workspace.input(customers, "in/customers-" + night + ".csv", "seen/" + night + ".csv");
            }
            if (Files.exists(workspace.generated(sales))) {
                workspace.input(sales, "in/sales-" + night + ".csv");
            }
            last = workspace.starwright("run", "--env", "changes", "--as-of", StarTrials.SECOND_DAY);
        }
        return last;
    }
}
