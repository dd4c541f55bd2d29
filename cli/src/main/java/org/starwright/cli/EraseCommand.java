package org.starwright.cli;

import java.util.ArrayList;
import java.util.List;
import org.starwright.report.EraseReport;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "erase",
        description = {
            "Blank one member's personal columns, for good.",
            "The values leave every version, every column that was computed or looked up from them, the rejects, the undo"
                    + " data, the targets, the exports and the bytes of the warehouse file. They stay null even if the"
                    + " source still has them. Keys and facts stay. It cannot be undone."
        },
        footer = {"  starwright erase customer 1042", "  starwright erase employee DE 77    A key of two columns"})
final class EraseCommand extends Subcommand {
    @Parameters(index = "0", paramLabel = "DIMENSION", description = "A dimension that has 'personal' columns.")
    private String dimension = "";

    @Parameters(
            index = "1..*",
            arity = "1..*",
            paramLabel = "KEY",
            description = "The member's business key, one value for each of its columns.")
    private List<String> key = new ArrayList<>();

    @Override
    void execute(Invocation invocation) {
        EraseReport report = open(invocation).erase(dimension, key);
        report.blanked()
                .forEach((object, columns) ->
                        invocation.results().line("Blank " + String.join(", ", columns) + " in " + object + "."));
        report.notes().forEach(invocation.results()::line);
        invocation
                .results()
                .line("Run " + report.run() + " has erased " + dimension + " " + String.join(", ", key) + ".");
        report.warnings().forEach(invocation.log()::warning);
    }
}
