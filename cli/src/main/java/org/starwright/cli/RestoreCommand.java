package org.starwright.cli;

import java.util.Optional;
import org.starwright.cli.output.Words;
import org.starwright.error.StarwrightException;
import org.starwright.report.RestoreReport;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "restore",
        description = {
            "Rebuild a lost warehouse from a target.",
            "The target must have 'restorable: true'. Loads, and undo, then go on as if nothing had happened. A warehouse"
                    + " that exists is never overwritten."
        },
        footer = {"  starwright restore mart", "  starwright restore mart --allow-empty && starwright run"})
final class RestoreCommand extends Subcommand {
    @Parameters(paramLabel = "TARGET", description = "One of 'targets'.")
    private String target = "";

    @Option(
            names = "--allow-empty",
            description = "Succeed if no run has reached the target yet, as on a schedule's first day.")
    private boolean allowEmpty;

    @Override
    void execute(Invocation invocation) {
        Optional<RestoreReport> report = open(invocation).targets().restore(target);
        String nothing = "The target " + target + " holds no private state to restore from.";
        if (report.isEmpty() && !allowEmpty) {
            throw StarwrightException.data(
                    null,
                    nothing,
                    "Check its 'schema' and connection. If no run has reached it yet, add --allow-empty.");
        }
        invocation
                .results()
                .line(report.map(done -> "Restored " + Words.count(done.tables(), "table") + " with "
                                + Words.count(done.rows(), "row") + ", as of run " + done.run() + ".")
                        .orElse(nothing));
    }
}
