package org.starwright.cli;

import org.starwright.error.StarwrightException;
import picocli.CommandLine.Command;

@Command(name = "restore", header = "Not built yet.")
final class RestoreCommand extends Subcommand {
    @Override
    void execute(Invocation invocation) {
        throw StarwrightException.model(null, "'restore' is not built yet.", null);
    }
}
