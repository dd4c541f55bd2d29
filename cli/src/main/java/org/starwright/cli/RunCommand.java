package org.starwright.cli;

import org.starwright.api.Project;
import org.starwright.cli.output.Words;
import org.starwright.load.RunOptions;
import org.starwright.report.RunListener;
import org.starwright.report.RunReport;
import picocli.CommandLine.Command;

@Command(
        name = "run",
        description = {
            "Build the warehouse, or load what has changed.",
            "A run is all or nothing: if it fails or is stopped, the warehouse stays as it was. 'plan' shows a run"
                    + " beforehand, and 'undo' takes it back."
        },
        footer = {
            "  starwright run                       Load everything that changed",
            "  starwright run sales                 Load sales and what it needs",
            "  starwright run --as-of 2024-05-01    Load an extract of that day",
            "  starwright run --rebuild customer    Start customer again, after changing its key"
        })
final class RunCommand extends LoadCommand {
    @Override
    RunReport perform(Project project, RunOptions options, RunListener listener) {
        return project.run(options, listener);
    }

    @Override
    String conclusion(RunReport report) {
        return "Run " + report.run() + " is done, as of " + Words.time(report.asOf()) + ", in "
                + Words.seconds(report.elapsed()) + " s.";
    }
}
