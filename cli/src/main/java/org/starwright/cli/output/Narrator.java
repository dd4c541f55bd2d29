package org.starwright.cli.output;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.starwright.report.JobListener;
import org.starwright.report.RunReport;

/** Tells of each run as it ends. In CSV and JSON the counts of all of them are one listing, which comes on closing. */
public final class Narrator implements JobListener, AutoCloseable {
    private final Format format;
    private final Results results;
    private final Log log;
    private final Function<RunReport, String> conclusion;
    private final List<RunReport> reports = new ArrayList<>();

    public Narrator(Format format, Results results, Log log, Function<RunReport, String> conclusion) {
        this.format = format;
        this.results = results;
        this.log = log;
        this.conclusion = conclusion;
    }

    @Override
    public void step(String object, String action, int done, int total) {
        log.step(object, action, done, total);
    }

    @Override
    public void progress(String sentence) {
        log.note(sentence);
    }

    @Override
    public void warning(String sentence) {
        log.warning(sentence);
    }

    @Override
    public void ran(RunReport report) {
        tell(report, conclusion.apply(report));
    }

    @Override
    public void committedAlone(RunReport report) {
        tell(report, "Run " + report.run() + " is committed in the warehouse, but not all that follows it is done.");
    }

    private void tell(RunReport report, String last) {
        reports.add(report);
        try {
            new RunSummary(report, last).tell(format, results, log);
        } catch (Results.ReaderGone gone) {
            // That nobody reads the summary must neither end a job nor hide a failure.
        }
    }

    @Override
    public void close() {
        if (format != Format.TABLE && !reports.isEmpty()) {
            RunSummary.printCounts(
                    reports.stream()
                            .flatMap(report -> report.objects().stream())
                            .toList(),
                    format,
                    results);
        }
    }
}
