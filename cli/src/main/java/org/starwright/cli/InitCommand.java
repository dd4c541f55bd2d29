package org.starwright.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.starwright.api.NewProject;
import org.starwright.error.StarwrightException;
import org.starwright.report.InitReport;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "init",
        description = {
            "Write a first model for files, folders or a database.",
            "It finds keys, links and measures in the data, and says why. Without paths it writes a small example. It never overwrites a model."
        },
        footer = {
            "  starwright init data",
            "  starwright init orders.csv shop.xlsx",
            "  starwright init --url jdbc:sqlite:shop.db",
            "  starwright init -p example"
        })
final class InitCommand extends Subcommand {
    @Parameters(paramLabel = "PATHS", description = "Files, globs, or folders to search in depth.")
    private List<Path> paths = new ArrayList<>();

    @Option(names = "--url", paramLabel = "JDBC_URL", description = "Model this database's tables, in place of files.")
    private @Nullable String url;

    @Option(names = "--user", paramLabel = "NAME", description = "The database's user.")
    private @Nullable String user;

    @Option(
            names = "--password-env",
            paramLabel = "VARIABLE",
            description = "The environment variable that holds the password.")
    private @Nullable String passwordVariable;

    @Option(names = "--schema", paramLabel = "NAME", description = "The schema. Default: the connection's own.")
    private @Nullable String schema;

    @Option(names = "--table", paramLabel = "NAME", description = "Only this table. Repeatable.")
    private List<String> tables = new ArrayList<>();

    @Override
    void execute(Invocation invocation) {
        if (url == null
                ? user != null || passwordVariable != null || schema != null || !tables.isEmpty()
                : !paths.isEmpty()) {
            throw StarwrightException.model(
                    null,
                    "'init' takes either paths or --url.",
                    "--user, --password-env, --schema and --table go with --url.");
        }
        InitReport report = url != null
                ? NewProject.init(directory(invocation), url, user, passwordVariable, schema, tables)
                : NewProject.init(
                        directory(invocation),
                        paths.stream().map(invocation::resolve).toList());
        for (InitReport.Decision decision : report.decisions()) {
            invocation.results().line(decision.object());
            decision.reasons().forEach(reason -> invocation.results().line("  " + reason));
        }
        report.warnings().forEach(invocation.log()::warning);
        invocation.results().line("Wrote " + report.model() + ". Read it, then build it with 'starwright run'.");
    }
}
