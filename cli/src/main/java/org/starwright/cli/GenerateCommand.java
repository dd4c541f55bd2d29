package org.starwright.cli;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.starwright.api.Project;
import org.starwright.cli.output.Words;
import org.starwright.report.GeneratedPlans;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "generate",
        description = {
            "Write each object's build, load and export plan as SQL.",
            "The plans are the statements of a first run, which is made in memory: the warehouse is not touched. Plans"
                    + " that it wrote earlier and that are no longer needed are removed."
        },
        footer = {"  starwright generate", "  starwright generate --out review/sql"})
final class GenerateCommand extends Subcommand {
    @Option(
            names = "--out",
            order = 1,
            paramLabel = "DIR",
            description = "Where to write. Default: plans, in the project's folder.")
    private @Nullable Path out;

    @Mixin
    private InjectOption inject = new InjectOption();

    @Override
    void execute(Invocation invocation) {
        Path folder = out == null ? directory(invocation).resolve(Project.PLANS) : invocation.resolve(out);
        GeneratedPlans plans = open(invocation, inject).generate(folder, invocation.log());
        invocation
                .log()
                .note(Words.count(plans.files().size(), "file") + " in " + plans.folder() + ", "
                        + plans.changed().size() + " new or changed.");
        plans.warnings().forEach(invocation.log()::warning);
        plans.changed().forEach(name -> invocation.results().line("Write " + name));
        plans.removed().forEach(name -> invocation.results().line("Remove " + name));
    }
}
