package org.starwright.benchmarks;

import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.List;
import org.starwright.benchmarks.Trial.Check;

/** The same sales in files of several kinds. */
final class InputTrials {
    static final Trial PLAIN = sales("plain-file", "day1/sales.csv", "day1/sales.csv");
    static final Trial EUROPEAN = sales("european-file", "european/sales.csv", "day1/sales.csv");
    static final Trial WORKBOOK = sales("workbook", "workbook/sales.xlsx", "workbook/sales.csv");

    static final Trial BAD_ROW = new Trial(
            "bad-row",
            workspace -> workspace
                    .model("sales")
                    .input("damaged/sales.csv", "in/sales.csv")
                    .starwright(1, List.of("run")),
            workspace -> {
                long line = 1
                        + workspace
                                .scale()
                                .multiply(BigDecimal.valueOf(9_000_000))
                                .longValue();
                workspace.expectSaid("sales.csv", Long.toString(line), "twelve");
            });

    static final Trial INIT = new Trial(
            "init",
            workspace -> workspace
                    .input("day1/customers.csv", "data/customers.csv")
                    .input("day1/products.csv", "data/products.csv")
                    .input("day1/sales.csv", "data/sales.csv")
                    .starwright("init", "data"),
            workspace -> {
                workspace.starwright("run");
                workspace.check(List.of("init"));
            });

    private InputTrials() {}

    /** @param plain the same rows as ordinary CSV */
    static Trial sales(String name, String file, String plain) {
        return new Trial(
                name,
                workspace -> workspace
                        .model("sales")
                        .input(file, "in/" + Path.of(file).getFileName())
                        .input(plain, "plain.csv")
                        .starwright("run"),
                Check.of("sales"));
    }
}
