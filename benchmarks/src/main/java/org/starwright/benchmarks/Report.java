package org.starwright.benchmarks;

import java.math.BigDecimal;
import java.util.Locale;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** The results as a Markdown table. */
final class Report {
    private static final String ROW = "| %-17s | %7s | %-12s | %7s | %5s | %7s | %-15s | %-7s |\n";

    private final StringBuilder text = new StringBuilder();
    private final boolean judged;

    Report(BigDecimal scale, int repeat) {
        judged = scale.compareTo(BigDecimal.ONE) == 0;
        text.append("Scale %s, medians of %d, %d cores, Java %s.%s\n\n"
                .formatted(
                        scale.toPlainString(),
                        repeat,
                        Runtime.getRuntime().availableProcessors(),
                        System.getProperty("java.version"),
                        judged ? "" : " The targets are judged only at scale 1."));
        text.append(
                ROW.formatted("Scenario", "Seconds", "Baseline", "Seconds", "Ratio", "Peak MB", "Target", "Verdict"));
        text.append(ROW.formatted("", "", "", "", "", "", "", "").replace(' ', '-'));
    }

    void add(Scenario scenario, Measurement subject, @Nullable Measurement baseline) {
        double ratio = baseline == null ? 0 : subject.seconds() / baseline.seconds();
        Trial against = scenario.baseline();
        text.append(ROW.formatted(
                scenario.name(),
                figure(subject.seconds()),
                against == null ? "" : against.name(),
                baseline == null ? "" : figure(baseline.seconds()),
                baseline == null ? "" : figure(ratio),
                subject.megabytes() == 0 ? "" : subject.megabytes(),
                target(scenario),
                verdict(scenario, ratio, subject.megabytes())));
    }

    void addFailed(Scenario scenario) {
        text.append(ROW.formatted(scenario.name(), "", "", "", "", "", target(scenario), "FAILED"));
    }

    private String verdict(Scenario scenario, double ratio, long megabytes) {
        boolean slow = scenario.mostRatio() > 0 && ratio > scenario.mostRatio();
        boolean large = scenario.mostMegabytes() > 0 && megabytes > scenario.mostMegabytes();
        boolean unmeasured = scenario.mostMegabytes() > 0 && megabytes == 0;
        if (!judged || target(scenario).isEmpty()) {
            return "";
        }
        return slow || large ? "MISSED" : unmeasured ? "unknown" : "met";
    }

    private static String target(Scenario scenario) {
        StringJoiner target = new StringJoiner(", ");
        if (scenario.mostRatio() > 0) {
            target.add(figure(scenario.mostRatio()));
        }
        if (scenario.mostMegabytes() > 0) {
            target.add(scenario.mostMegabytes() + " MB");
        }
        return target.toString();
    }

    private static String figure(double value) {
        return String.format(Locale.ROOT, "%.2f", value);
    }

    @Override
    public String toString() {
        return text.toString();
    }
}
