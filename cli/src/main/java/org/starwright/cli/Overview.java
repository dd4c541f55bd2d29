package org.starwright.cli;

import org.starwright.error.StarwrightException;
import picocli.CommandLine.Command;

/** Stands in when no command is given, and carries the first page of the help. */
@Command(
        name = "starwright",
        customSynopsis = "starwright COMMAND [OPTIONS] [ARGUMENTS]",
        description = {
            "Builds a star-schema warehouse from one YAML file and keeps it right.",
            "",
            "A project is a folder with starwright.yaml, such as:",
            "",
            "  dimensions:",
            "    customer: { file: customers.csv, key: customer_id }",
            "  facts:",
            "    sales: { file: sales/*.csv, key: order_id, links: { customer: customer_id } }"
        },
        commandListHeading = "%nCommands:%n",
        footer = {
            "  starwright run -p examples/retail             Build the example",
            "  starwright plan                               See what a run would change",
            "  starwright sql \"select * from dim_customer\"   Look at the result",
            "  starwright run --help                         Learn about one command"
        })
final class Overview extends Subcommand {
    @Override
    void execute(Invocation invocation) {
        throw StarwrightException.model(
                null,
                "A command is needed: " + String.join(", ", Commands.names()) + ".",
                "'starwright run' builds the project in this folder. See 'starwright --help'.");
    }
}
