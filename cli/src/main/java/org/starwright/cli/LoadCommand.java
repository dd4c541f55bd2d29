package org.starwright.cli;

import org.starwright.api.Project;
import org.starwright.cli.output.Narrator;
import org.starwright.load.RunOptions;
import org.starwright.report.RunListener;
import org.starwright.report.RunReport;
import picocli.CommandLine.Mixin;

/** A command that takes the model to the warehouse and sums up what came of it. */
abstract class LoadCommand extends Subcommand {
    @Mixin
    private LoadOptions options = new LoadOptions();

    @Mixin
    private InjectOption inject = new InjectOption();

    @Mixin
    private FormatOption format = new FormatOption();

    abstract RunReport perform(Project project, RunOptions options, RunListener listener);

    /** The summary's last line. */
    abstract String conclusion(RunReport report);

    @Override
    void execute(Invocation invocation) {
        performAndTell(project(invocation), invocation);
    }

    final Project project(Invocation invocation) {
        return open(invocation, inject);
    }

    final RunOptions options() {
        return options.value();
    }

    final Narrator narrator(Invocation invocation) {
        return new Narrator(format.value(), invocation.results(), invocation.log(), this::conclusion);
    }

    final void performAndTell(Project project, Invocation invocation) {
        try (Narrator narrator = narrator(invocation)) {
            narrator.ran(perform(project, options(), narrator));
        }
    }
}
