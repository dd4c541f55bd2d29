package org.starwright.cli;

import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "translate",
        description = {
            "Print a dictionary's master row for one value.",
            "It tries the system's translation, the translation for all systems, the master code and the master name."
        },
        footer = {"  starwright translate country Deutschland", "  starwright translate gender 1 --system erp"})
final class TranslateCommand extends Subcommand {
    @Parameters(index = "0", paramLabel = "DICTIONARY", description = "Its name in the model.")
    private String dictionary = "";

    @Parameters(index = "1", paramLabel = "VALUE", description = "As a source spells it.")
    private String value = "";

    @Option(names = "--system", order = 1, paramLabel = "NAME", description = "The system that the value is from.")
    private @Nullable String system;

    @Mixin
    private FormatOption format = new FormatOption();

    @Override
    void execute(Invocation invocation) {
        format.print(invocation, sink -> open(invocation).translate(dictionary, value, system, sink));
    }
}
