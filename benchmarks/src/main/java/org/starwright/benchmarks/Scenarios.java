package org.starwright.benchmarks;

import java.math.BigDecimal;
import java.util.List;

/** Everything that is timed, with its target, in the order of the report. */
final class Scenarios {
    static final String TEN_TIMES = "ten-times";
    static final BigDecimal THOUSAND_SALES = new BigDecimal("0.0001");

    static final List<Scenario> ALL = List.of(
            Scenario.of(StarTrials.COPY),
            Scenario.of(StarTrials.BY_HAND).against(StarTrials.COPY),
            Scenario.of(StarTrials.FIRST_LOAD).within(0.6, StarTrials.COPY).inMegabytes(1_000),
            Scenario.of(StarTrials.DAY_2).within(0.25, StarTrials.COPY),
            Scenario.of(StarTrials.DAY_2_HISTORY).within(0.5, StarTrials.COPY),
            Scenario.of(StarTrials.NOTHING_CHANGED).within(0.07, StarTrials.COPY),
            Scenario.of(StarTrials.SMALL).within(0.1, StarTrials.COPY),
            Scenario.of(StarTrials.LATE_CHANGES).within(0.25, StarTrials.FIRST_LOAD),
            Scenario.of(StarTrials.LARGE).within(11, StarTrials.FIRST_LOAD).inMegabytes(4_000),
            Scenario.of(PostgresqlTrials.FIRST_LOAD).within(3.3, PostgresqlTrials.COPY),
            Scenario.of(PostgresqlTrials.DAY_2).within(1.8, PostgresqlTrials.COPY),
            labels("translated", 10),
            labels("translated", 100_000),
            labels("enumerated", 10),
            labels("enumerated", 100_000),
            respelt(10),
            respelt(100_000),
            Scenario.of(QueryTrials.QUERY).within(1.2, QueryTrials.BY_HAND),
            Scenario.of(ReferenceTrials.SUGGESTIONS),
            Scenario.of(ReferenceTrials.TREE),
            Scenario.of(ReferenceTrials.RANGE_LOOKUP).against(InputTrials.PLAIN),
            Scenario.of(InputTrials.EUROPEAN).within(1.5, InputTrials.PLAIN),
            Scenario.of(InputTrials.BAD_ROW).within(2, InputTrials.PLAIN),
            Scenario.of(InputTrials.WORKBOOK).inMegabytes(1_000),
            Scenario.of(InputTrials.INIT).within(1, StarTrials.FIRST_LOAD));

    static final List<Scenario> SHAPES =
            ShapeTrials.ALL.stream().map(Scenario::of).toList();

    private Scenarios() {}

    /** Four rows in five have a spelling kept too, which the load without a translation has no counterpart of. */
    private static Scenario respelt(int distinct) {
        return Scenario.of(ReferenceTrials.labels("respelt", distinct))
                .against(ReferenceTrials.labels("plain", distinct));
    }

    private static Scenario labels(String treatment, int distinct) {
        return Scenario.of(ReferenceTrials.labels(treatment, distinct))
                .within(1.25, ReferenceTrials.labels("plain", distinct));
    }
}
