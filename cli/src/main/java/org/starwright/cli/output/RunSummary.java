package org.starwright.cli.output;

import java.util.List;
import java.util.stream.IntStream;
import org.starwright.report.ObjectReport;
import org.starwright.report.RunReport;
import org.starwright.report.RunReport.Sample;

/**
 * Tells what a run did.
 *
 * @param conclusion the last line of the summary for people
 */
record RunSummary(RunReport report, String conclusion) {
    static void printCounts(List<ObjectReport> objects, Format format, Results results) {
        (format == Format.CSV ? mainCounts() : allCounts()).print(objects, format, results);
        results.flush();
    }

    /** In CSV and JSON the sentences are messages, and the counts are left to {@link #printCounts}. */
    void tell(Format format, Results results, Log log) {
        log.finished(report);
        if (format == Format.TABLE) {
            printForPeople(results);
        } else {
            report.structures().forEach(log::note);
            notes().forEach(log::note);
        }
        // The warnings come last, where they are seen, and come even if nothing reads the results any more.
        try {
            results.flush();
        } finally {
            report.warnings().forEach(log::warning);
        }
    }

    private void printForPeople(Results results) {
        paragraph(report.structures(), results);
        if (report.objects().stream().anyMatch(RunSummary::isBusy)) {
            sums().print(report.objects(), Format.TABLE, results);
            results.line("");
        } else {
            results.line("No rows were read, and none changed.");
        }
        paragraph(notes(), results);
        report.samples().forEach(sample -> printSample(sample, results));
        results.line(conclusion);
    }

    private static boolean isBusy(ObjectReport object) {
        return object.rows().read() + object.inserted() + object.updated() + object.deleted() > 0;
    }

    private List<String> notes() {
        return report.objects().stream()
                .flatMap(object -> object.notes().stream().map(note -> object.name() + ": " + note))
                .toList();
    }

    private static void paragraph(List<String> lines, Results results) {
        lines.forEach(results::line);
        if (!lines.isEmpty()) {
            results.line("");
        }
    }

    private static void printSample(Sample sample, Results results) {
        results.line("Some of the changes to " + sample.object() + ":");
        Listing<List<String>> listing = new Listing<>();
        IntStream.range(0, sample.headings().size())
                .forEach(index -> listing.text(sample.headings().get(index), row -> row.get(index)));
        listing.print(sample.rows(), Format.TABLE, results);
        results.line("");
    }

    /** The headings spell the sum that each row of counts makes. */
    private static Listing<ObjectReport> sums() {
        return new Listing<ObjectReport>()
                .text("object", ObjectReport::name)
                .number("read", object -> object.rows().read())
                .number("= loaded", object -> object.rows().loaded())
                .number("+ unchanged", object -> object.rows().unchanged())
                .number("+ filtered", object -> object.rows().filtered())
                .number("+ repeated", object -> object.rows().repeated())
                .number("+ rejected", object -> object.rows().rejected())
                .text("|", object -> "|")
                .number("inserted", ObjectReport::inserted)
                .number("updated", ObjectReport::updated)
                .number("deleted", ObjectReport::deleted);
    }

    private static Listing<ObjectReport> mainCounts() {
        return new Listing<ObjectReport>()
                .text("object", ObjectReport::name)
                .number("read", object -> object.rows().read())
                .number("inserted", ObjectReport::inserted)
                .number("updated", ObjectReport::updated)
                .number("deleted", ObjectReport::deleted)
                .number("rejected", object -> object.rows().rejected());
    }

    static Listing<ObjectReport> allCounts() {
        return mainCounts()
                .number("loaded", object -> object.rows().loaded())
                .number("unchanged", object -> object.rows().unchanged())
                .number("filtered", object -> object.rows().filtered())
                .number("repeated", object -> object.rows().repeated())
                .text("kind", ObjectReport::kind)
                .number("seconds", object -> Words.seconds(object.elapsed()));
    }
}
