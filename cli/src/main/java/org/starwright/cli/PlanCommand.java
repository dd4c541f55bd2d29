package org.starwright.cli;

import org.starwright.api.Project;
import org.starwright.load.RunOptions;
import org.starwright.report.RunListener;
import org.starwright.report.RunReport;
import picocli.CommandLine.Command;

@Command(
        name = "plan",
        description = {
            "Show what 'run' would do, and change nothing.",
            "It does all the work of a run and then discards it, so its counts, sample rows and errors are those of"
                    + " the run."
        },
        footer = {
            "  starwright plan",
            "  starwright plan --prune         See what pruning would drop",
            "  starwright plan --format csv    One row of counts for each object"
        })
final class PlanCommand extends LoadCommand {
    @Override
    RunReport perform(Project project, RunOptions options, RunListener listener) {
        return project.plan(options, listener);
    }

    @Override
    String conclusion(RunReport report) {
        return "This is a plan: the warehouse is as it was. 'starwright run' carries it out.";
    }
}
