package org.starwright.cli;

import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "check",
        description = {
            "Validate the model against the sources' headers.",
            "It writes nothing. To try the rows as well, use 'plan'."
        },
        footer = {"  starwright check", "  starwright check --env prod"})
final class CheckCommand extends Subcommand {
    @Mixin
    private InjectOption inject = new InjectOption();

    @Override
    void execute(Invocation invocation) {
        open(invocation, inject).check().forEach(invocation.log()::warning);
        invocation.results().line("The model is valid.");
    }
}
