package org.starwright.cli;

import java.time.Duration;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.starwright.api.Project;
import org.starwright.cli.output.Narrator;
import org.starwright.cli.output.Words;
import org.starwright.error.StarwrightException;
import org.starwright.load.RunOptions;
import org.starwright.report.RunListener;
import org.starwright.report.RunReport;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "run",
        description = {
            "Build the warehouse, or load what has changed.",
            "A run is all or nothing: if it fails or is stopped, the warehouse stays as it was. 'plan' shows a run"
                    + " beforehand, and 'undo' takes it back."
        },
        footer = {
            "  starwright run                       Load everything that changed",
            "  starwright run sales                 Load sales and what it needs",
            "  starwright run --as-of 2024-05-01    Load an extract of that day",
            "  starwright run --rebuild customer    Start customer again, after changing its key",
            "  starwright run --job nightly         Take the steps of a job",
            "  starwright run --watch               Load files as they arrive"
        })
final class RunCommand extends LoadCommand {
    private static final double LONGEST_SETTLING = 86_400;

    @Option(names = "--job", order = 10, paramLabel = "NAME", description = "Take the steps of this entry of 'jobs'.")
    private @Nullable String job;

    @Option(names = "--resume", order = 11, description = "Go on from the step at which the job failed.")
    private boolean resume;

    @Option(
            names = "--watch",
            order = 12,
            description = "Keep going, and run again when a source file has changed and settled.")
    private boolean watch;

    @Option(
            names = "--settle",
            order = 13,
            paramLabel = "SECONDS",
            description = "How long --watch wants the files to stay unchanged. Default: 2.")
    private double settle = 2;

    @Override
    void execute(Invocation invocation) {
        RunOptions options = options();
        boolean isJob = job != null || resume;
        refuse(
                isJob && !options.objects().isEmpty(),
                "--job and --resume take no objects.",
                "The job's steps name them.");
        refuse(
                (isJob || watch) && !options.rebuild().isEmpty(),
                "--rebuild cannot stand beside --job, --resume or --watch, which would repeat it.",
                "Rebuild in a run of its own first.");
        refuse(
                watch && options.asOf() != null,
                "--as-of cannot stand beside --watch.",
                "Each run takes the time at which it starts.");
        refuse(watch && resume && job == null, "--resume needs --job beside --watch.", "Name the job.");
        refuse(
                !(settle >= 0 && settle <= LONGEST_SETTLING),
                "--settle takes a number of seconds, up to a day.",
                "Write --settle 30, say.");
        Consumer<Project> once = project -> {
            if (isJob) {
                performJob(project, invocation);
            } else {
                performAndTell(project, invocation);
            }
        };
        if (watch) {
            new Watch(invocation, Duration.ofMillis(Math.round(settle * 1000))).keep(() -> project(invocation), once);
        } else {
            once.accept(project(invocation));
        }
    }

    private static void refuse(boolean wrong, String problem, String hint) {
        if (wrong) {
            throw StarwrightException.model(null, problem, hint);
        }
    }

    private void performJob(Project project, Invocation invocation) {
        try (Narrator narrator = narrator(invocation)) {
            if (job == null || resume) {
                project.jobs().resume(job, options(), narrator);
            } else {
                project.jobs().run(job, options(), narrator);
            }
        }
    }

    @Override
    RunReport perform(Project project, RunOptions options, RunListener listener) {
        return project.run(options, listener);
    }

    @Override
    String conclusion(RunReport report) {
        return "Run " + report.run() + " is done, as of " + Words.time(report.asOf()) + ", in "
                + Words.seconds(report.elapsed()) + " s.";
    }
}
