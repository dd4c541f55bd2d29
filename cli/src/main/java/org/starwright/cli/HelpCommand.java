package org.starwright.cli;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "help", description = "Explain a command, with examples.", footer = "  starwright help run")
final class HelpCommand extends Subcommand {
    @Parameters(arity = "0..1", paramLabel = "COMMAND", description = "Default: list them all.")
    private @Nullable String command;

    @Override
    void execute(Invocation invocation) {
        Commands.printHelp(Optional.ofNullable(command), invocation);
    }
}
