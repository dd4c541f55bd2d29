package org.starwright.benchmarks;

import org.starwright.benchmarks.Trial.Check;

/** Dictionaries, enumerations, trees and lookups. */
final class ReferenceTrials {
    static final Trial SUGGESTIONS = new Trial(
            "suggestions",
            workspace -> workspace
                    .model("labels-translated")
                    .input("suggestions/master.csv", "master.csv")
                    .input("suggestions/rows.csv", "rows.csv")
                    .starwright("run"),
            Check.of("suggestions"));

    static final Trial TREE = new Trial(
            "tree",
            workspace ->
                    workspace.model("tree").input("tree/nodes.csv", "nodes.csv").starwright("run"),
            Check.of("tree"));

    static final Trial RANGE_LOOKUP = new Trial(
            "range-lookup",
            workspace -> workspace
                    .model("range-lookup")
                    .input("bands/bands.csv", "bands.csv")
                    .input("day1/sales.csv", "in/sales.csv", "plain.csv")
                    .starwright("run"),
            Check.of("sales", "range-lookup"));

    private ReferenceTrials() {}

    /** Loads a column of so many distinct labels {@code plain}, {@code translated}, {@code respelt} or {@code enumerated}. */
    static Trial labels(String treatment, int distinct) {
        return new Trial(
                treatment + "-" + distinct,
                workspace -> workspace
                        .model("labels-" + treatment)
                        .input("labels/master-" + distinct + ".csv", "master.csv")
                        .input("labels/kinds-" + distinct + ".csv", "kinds.csv")
                        .input("labels/spellings-" + distinct + ".csv", "spellings.csv")
                        .input("labels/rows-" + distinct + ".csv", "rows.csv")
                        .starwright("run"),
                Check.of("labels-" + treatment));
    }
}
