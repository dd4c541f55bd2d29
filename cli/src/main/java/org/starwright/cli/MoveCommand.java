package org.starwright.cli;

import org.starwright.cli.output.Words;
import org.starwright.report.RestoreReport;
import picocli.CommandLine.Command;

@Command(
        name = "move",
        description = {
            "Copy the DuckDB warehouse to Spark.",
            "The model's engine must be Spark, and its catalog empty. Keys, history and private state come along, so"
                    + " loads and undo go on as before. The DuckDB file is left as it is."
        },
        footer = "  starwright move --env cluster")
final class MoveCommand extends Subcommand {
    @Override
    void execute(Invocation invocation) {
        RestoreReport report = open(invocation).move();
        invocation
                .results()
                .line("Moved " + Words.count(report.tables(), "table") + " with " + Words.count(report.rows(), "row")
                        + " to Spark, as of run " + report.run() + ".");
    }
}
