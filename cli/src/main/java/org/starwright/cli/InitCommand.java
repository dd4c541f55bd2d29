package org.starwright.cli;

import org.starwright.error.StarwrightException;
import picocli.CommandLine.Command;

@Command(name = "init", header = "Not built yet.")
final class InitCommand extends Subcommand {
    @Override
    void execute(Invocation invocation) {
        throw StarwrightException.model(null, "'init' is not built yet.", null);
    }
}
