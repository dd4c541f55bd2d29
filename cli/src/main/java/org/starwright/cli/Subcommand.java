package org.starwright.cli;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.starwright.api.Project;
import org.starwright.api.ProjectOptions;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The options and the help layout that all commands share. */
@Command(
        sortOptions = false,
        abbreviateSynopsis = true,
        descriptionHeading = "%n",
        parameterListHeading = "%nArguments:%n",
        optionListHeading = "%nOptions:%n",
        footerHeading = "%nExamples:%n",
        exitCodeListHeading = "%nExit status:%n",
        exitCodeList = {"0:Done.", "1:The data or the run failed.", "2:The model or the command line is wrong."})
abstract class Subcommand {
    private enum LogFormat {
        TEXT,
        JSON
    }

    @Option(
            names = {"-p", "--project"},
            order = 100,
            paramLabel = "DIR",
            description = "The folder that holds starwright.yaml. Default: the current one.")
    private Path directory = Path.of("");

    @Option(
            names = "--env",
            order = 101,
            paramLabel = "NAME",
            description = "Merge this entry of 'environments' over the model.")
    private @Nullable String environment;

    @Option(
            names = "--set",
            order = 102,
            paramLabel = "NAME=VALUE",
            description = "Give a variable a value. Repeatable.")
    private Map<String, String> variables = new LinkedHashMap<>();

    /** Declared for the help and to check its value: {@link Arguments} has acted on it already. */
    @SuppressWarnings("unused")
    @Option(
            names = "--log",
            order = 103,
            paramLabel = "text|json",
            description = "With json, each message on standard error is one JSON object.")
    private LogFormat log = LogFormat.TEXT;

    @SuppressWarnings("unused")
    @Option(
            names = {"-h", "--help"},
            order = 104,
            usageHelp = true,
            description = "Show this help.")
    private boolean help;

    @SuppressWarnings("unused")
    @Option(
            names = {"-V", "--version"},
            order = 105,
            versionHelp = true,
            description = "Show the version.")
    private boolean version;

    /** Does the command's work, and throws if it fails. */
    abstract void execute(Invocation invocation);

    final Path directory(Invocation invocation) {
        return invocation.resolve(directory);
    }

    final Project open(Invocation invocation) {
        return open(invocation, new InjectOption());
    }

    final Project open(Invocation invocation, InjectOption inject) {
        List<Path> files = inject.files().stream().map(invocation::resolve).toList();
        return invocation.open(
                directory(invocation), new ProjectOptions(environment, variables, files, inject.takesOver()));
    }
}
