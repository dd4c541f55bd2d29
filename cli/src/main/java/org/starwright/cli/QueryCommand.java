package org.starwright.cli;

import org.starwright.error.StarwrightException;
import picocli.CommandLine.Command;

@Command(name = "query", header = "Not built yet.")
final class QueryCommand extends Subcommand {
    @Override
    void execute(Invocation invocation) {
        throw StarwrightException.model(null, "'query' is not built yet.", null);
    }
}
