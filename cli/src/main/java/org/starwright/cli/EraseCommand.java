package org.starwright.cli;

import org.starwright.error.StarwrightException;
import picocli.CommandLine.Command;

@Command(name = "erase", header = "Not built yet.")
final class EraseCommand extends Subcommand {
    @Override
    void execute(Invocation invocation) {
        throw StarwrightException.model(null, "'erase' is not built yet.", null);
    }
}
