package org.starwright.benchmarks;

import java.io.IOException;
import java.math.BigDecimal;
import org.starwright.benchmarks.Trial.Check;

/** The main workload: customers with history, products and sales, on their first day and later. */
final class StarTrials {
    private static final Check STAR_AND_EXTRACT = Check.of("star", "extract");
    static final String FIRST_DAY = "2025-12-31 23:00:00";
    static final String SECOND_DAY = "2026-01-03";

    static final Trial COPY = baseline("copy");
    static final Trial BY_HAND = baseline("by-hand");
    static final Trial FIRST_LOAD = new Trial("first-load", StarTrials::firstLoad, STAR_AND_EXTRACT);
    static final Trial DAY_2 = new Trial("day-2", workspace -> secondDay(firstDay(workspace)), STAR_AND_EXTRACT);
    static final Trial DAY_2_HISTORY = new Trial(
            "day-2-history", workspace -> secondDay(firstDay(workspace).model("history")), Check.of("extract"));
    static final Trial NOTHING_CHANGED = new Trial("nothing-changed", StarTrials::nothingChanged, STAR_AND_EXTRACT);
    static final Trial LATE_CHANGES =
            new Trial("late-changes", workspace -> changes(workspace, "late/customers.csv"), Check.of("star"));
    static final Trial SMALL =
            new Trial("1000-sales", workspace -> firstLoad(workspace.at(Scenarios.THOUSAND_SALES)), STAR_AND_EXTRACT);
    static final Trial LARGE = new Trial(
            Scenarios.TEN_TIMES,
            workspace -> firstLoad(workspace.at(workspace.scale().multiply(BigDecimal.TEN))),
            STAR_AND_EXTRACT);

    private StarTrials() {}

    private static Trial baseline(String name) {
        return new Trial(
                name,
                workspace -> workspace
                        .inputs("day1/customers.csv", "day1/products.csv", "day1/sales.csv", "ref/spellings.csv")
                        .baseline(name),
                Check.NONE);
    }

    static Workspace firstDay(Workspace workspace) throws IOException {
        return workspace
                .model("star")
                .inputs("ref/countries.csv", "ref/spellings.csv", "day1/products.csv")
                .input("day1/customers.csv", "in/customers.csv", "seen/first.csv")
                .input("day1/sales.csv", "in/sales1.csv");
    }

    private static Measurement firstLoad(Workspace workspace) throws IOException {
        return firstDay(workspace).starwright("run", "--as-of", FIRST_DAY);
    }

    private static Measurement secondDay(Workspace workspace) throws IOException {
        workspace.starwright("run", "--as-of", FIRST_DAY);
        return secondDaysFiles(workspace).starwright("run", "--as-of", SECOND_DAY);
    }

    static Workspace secondDaysFiles(Workspace workspace) throws IOException {
        return workspace
                .input("day2/customers.csv", "in/customers.csv", "seen/second.csv")
                .input("day2/sales.csv", "in/sales2.csv");
    }

    private static Measurement nothingChanged(Workspace workspace) throws IOException {
        firstLoad(workspace);
        return workspace.starwright("run", "--as-of", SECOND_DAY);
    }

    /** A file of changed customers arrives beside day 1's. */
    static Measurement changes(Workspace workspace, String file) throws IOException {
        firstDay(workspace).starwright("run", "--env", "changes", "--as-of", FIRST_DAY);
        return workspace
                .input(file, "in/customers2.csv", "seen/late.csv")
                .starwright("run", "--env", "changes", "--as-of", SECOND_DAY);
    }
}
