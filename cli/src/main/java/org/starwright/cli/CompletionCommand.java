package org.starwright.cli;

import picocli.AutoComplete;
import picocli.CommandLine.Command;

@Command(
        name = "completion",
        description = "Print a script that completes commands and options in bash and zsh.",
        footer = {
            "  starwright completion                Print the script",
            "  source <(starwright completion)      Turn completion on in this shell"
        })
final class CompletionCommand extends Subcommand {
    @Override
    void execute(Invocation invocation) {
        AutoComplete.bash("starwright", Commands.whole()).lines().forEach(invocation.results()::line);
    }
}
