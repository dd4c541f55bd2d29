package org.starwright.cli;

import org.starwright.api.Project;
import org.starwright.load.RunOptions;
import org.starwright.report.RunListener;
import org.starwright.report.RunReport;
import picocli.CommandLine.Command;

@Command(
        name = "deploy",
        description = {
            "Create and alter tables, and load nothing.",
            "Sources are read only for their types. 'run' deploys too, so use this where structures are released apart"
                    + " from data."
        },
        footer = {"  starwright deploy", "  starwright deploy customer --env prod"})
final class DeployCommand extends LoadCommand {
    @Override
    RunReport perform(Project project, RunOptions options, RunListener listener) {
        return project.deploy(options, listener);
    }

    @Override
    String conclusion(RunReport report) {
        return "The structures are up to date. 'starwright run' loads them.";
    }
}
