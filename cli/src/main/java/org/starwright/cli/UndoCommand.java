package org.starwright.cli;

import org.starwright.cli.output.Words;
import org.starwright.report.UndoReport;
import picocli.CommandLine.Command;

@Command(
        name = "undo",
        description = {
            "Take back the last run that changed anything.",
            "Its input then counts as unread, so mend or remove a bad file before the next run. Repeat it to go back up"
                    + " to 10 runs. Keys that were handed out are not handed out again."
        },
        footer = "  starwright undo")
final class UndoCommand extends Subcommand {
    @Override
    void execute(Invocation invocation) {
        UndoReport report = open(invocation).undo();
        String objects = report.objects().isEmpty() ? "" : ", in " + String.join(", ", report.objects());
        invocation.results().line("Took back run " + report.run() + " of " + Words.time(report.asOf()) + objects + ".");
        invocation.results().line(Words.count(report.remaining(), "earlier run") + " can still be taken back.");
    }
}
