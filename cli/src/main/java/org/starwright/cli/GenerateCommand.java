package org.starwright.cli;

import org.starwright.error.StarwrightException;
import picocli.CommandLine.Command;

@Command(name = "generate", header = "Not built yet.")
final class GenerateCommand extends Subcommand {
    @Override
    void execute(Invocation invocation) {
        throw StarwrightException.model(null, "'generate' is not built yet.", null);
    }
}
