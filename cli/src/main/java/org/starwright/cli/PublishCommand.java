package org.starwright.cli;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.starwright.report.Publication;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "publish",
        description = {
            "Write the semantic model for Mondrian 3, Cube or Malloy.",
            "What the format cannot express is reported."
        },
        footer = {
            "  starwright publish --format malloy --out published",
            "  starwright publish sales --format mondrian --out published --target mart"
        })
final class PublishCommand extends Subcommand {
    @Parameters(arity = "0..1", paramLabel = "MODEL", description = "A fact, or an entry of 'models'. Default: all.")
    private @Nullable String model;

    @Option(
            names = "--format",
            order = 1,
            required = true,
            paramLabel = "mondrian|cube|malloy",
            description = "The tool.")
    private String format = "";

    @Option(
            names = "--out",
            order = 2,
            paramLabel = "DIR",
            description = "The folder to write to. Default: published, in the project.")
    private @Nullable Path out;

    @Option(
            names = "--target",
            order = 3,
            paramLabel = "NAME",
            description = "Point at this target's tables. Default: the warehouse's.")
    private @Nullable String target;

    @Override
    void execute(Invocation invocation) {
        Path folder = out == null ? directory(invocation).resolve("published") : invocation.resolve(out);
        Publication publication = open(invocation).semanticLayer().publish(model, format, folder, target);
        publication.warnings().forEach(invocation.log()::warning);
        publication.files().forEach(file -> invocation.results().line("Wrote " + file + "."));
    }
}
