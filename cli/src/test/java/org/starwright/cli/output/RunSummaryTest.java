package org.starwright.cli.output;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.jr.ob.JSON;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.time.Duration;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.starwright.report.ObjectReport;
import org.starwright.report.RunReport;

class RunSummaryTest {
    private static final RunReport REPORT = new RunReport(
            7,
            LocalDateTime.of(2024, 5, 1, 0, 0),
            Duration.ofMillis(1_250),
            List.of(new ObjectReport(
                    "sales",
                    "fact",
                    new ObjectReport.RowCounts(50, 40, 3, 2, 1),
                    30,
                    20,
                    9,
                    List.of("3 members inferred"),
                    Duration.ofMillis(500))),
            List.of("Create fact_sales."),
            List.of("1 row was rejected."),
            List.of(new RunReport.Sample("sales", List.of("change", "id"), List.of(List.of("added", "1")))));

    private final StringWriter out = new StringWriter();
    private final StringWriter err = new StringWriter();

    @Test
    void theSummaryShowsThatTheRowsAddUp() {
        print(Format.TABLE, new TextLog(new PrintWriter(err), false));

        assertThat(out).hasToString("""
                Create fact_sales.

                object  read  = loaded  + unchanged  + filtered  + repeated  + rejected  |  inserted  updated  deleted
                ------  ----  --------  -----------  ----------  ----------  ----------  -  --------  -------  -------
                sales     96        50           40           3           2           1  |        30       20        9

                sales: 3 members inferred

                Some of the changes to sales:
                change  id
                ------  --
                added   1

                Done.
                """);
        assertThat(err).hasToString("warning: 1 row was rejected.\n");
    }

    @Test
    void csvHoldsOnlyTheCounts() {
        print(Format.CSV, new TextLog(new PrintWriter(err), false));

        assertThat(out).hasToString("object,read,inserted,updated,deleted,rejected\nsales,96,30,20,9,1\n");
        assertThat(err).hasToString("Create fact_sales.\nsales: 3 members inferred\nwarning: 1 row was rejected.\n");
    }

    @Test
    void aTerminalShowsProgressAndThenErasesIt() {
        print(Format.TABLE, new TextLog(new PrintWriter(err), true));

        assertThat(err.toString())
                .startsWith("\r\033[K[#####...............] sales: read")
                .endsWith("\r\033[Kwarning: 1 row was rejected.\n");
    }

    @Test
    void eachLineOfAJsonLogIsAnObject() throws IOException {
        print(Format.CSV, new JsonLog(new PrintWriter(err)));

        List<Map<String, Object>> events = new ArrayList<>();
        for (String line : err.toString().lines().toList()) {
            events.add(JSON.std.mapFrom(line));
        }
        assertThat(events)
                .extracting(event -> event.get("event"))
                .containsExactly("step", "object", "finished", "note", "note", "warning");
        assertThat(events.get(1)).containsEntry("object", "sales").containsEntry("read", 96);
    }

    private void print(Format format, Log log) {
        log.step("sales", "read", 1, 4);
        try (Narrator narrator = new Narrator(format, new Results(out), log, report -> "Done.")) {
            narrator.ran(REPORT);
        }
    }
}
