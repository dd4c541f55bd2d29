package org.starwright.cli;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.starwright.api.Stage;
import org.starwright.cli.output.Format;
import org.starwright.error.StarwrightException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "preview",
        description = {
            "Show an object's rows, as read, as cleaned or as stored.",
            "It changes nothing, and the stages raw and valid need no run."
        },
        footer = {
            "  starwright preview customer",
            "  starwright preview customer --stage raw --limit 5    See how the file is read"
        })
final class PreviewCommand extends Subcommand {
    private static final long ROWS_IN_TABLE = 50;

    @Parameters(paramLabel = "OBJECT", description = "Its name in the model.")
    private String object = "";

    @Option(
            names = "--stage",
            order = 1,
            paramLabel = "raw|valid|stored",
            description = "As read; typed, derived and checked; or in the warehouse. Default: stored if there are"
                    + " such rows, else valid.")
    private @Nullable Stage stage;

    @Option(
            names = "--limit",
            order = 2,
            paramLabel = "ROWS",
            description = "The most rows to show. Default: " + ROWS_IN_TABLE + " in a table, all in CSV and JSON.")
    private @Nullable Long limit;

    @Mixin
    private FormatOption format = new FormatOption();

    @Override
    void execute(Invocation invocation) {
        long most = limit != null ? limit : format.value() == Format.TABLE ? ROWS_IN_TABLE : Long.MAX_VALUE;
        if (most < 0) {
            throw StarwrightException.model(null, "--limit " + most + " is not a number of rows.", "Give 0 or more.");
        }
        List<String> warnings = new ArrayList<>();
        long shown = format.print(
                invocation, sink -> warnings.addAll(open(invocation).preview(object, stage, most, sink)));
        warnings.forEach(invocation.log()::warning);
        if (limit == null && shown == most) {
            invocation.log().note("These are the first " + most + " rows. --limit shows more.");
        }
    }
}
