package org.starwright.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.starwright.api.NewProject;
import org.starwright.report.InitReport;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "init",
        description = {
            "Write a first model for files or folders.",
            "It finds keys, links and measures in the data, and says why. Without paths it writes a small example. It never overwrites a model."
        },
        footer = {"  starwright init data", "  starwright init orders.csv shop.xlsx", "  starwright init -p example"})
final class InitCommand extends Subcommand {
    @Parameters(paramLabel = "PATHS", description = "Files, globs, or folders to search in depth.")
    private List<Path> paths = new ArrayList<>();

    @Override
    void execute(Invocation invocation) {
        InitReport report = NewProject.init(
                directory(invocation), paths.stream().map(invocation::resolve).toList());
        for (InitReport.Decision decision : report.decisions()) {
            invocation.results().line(decision.object());
            decision.reasons().forEach(reason -> invocation.results().line("  " + reason));
        }
        report.warnings().forEach(invocation.log()::warning);
        invocation.results().line("Wrote " + report.model() + ". Read it, then build it with 'starwright run'.");
    }
}
