package org.starwright.cli;

import java.util.function.Consumer;
import org.starwright.cli.output.Format;
import org.starwright.engine.RowSink;
import picocli.CommandLine.Option;

/** The option of every command that prints rows. */
final class FormatOption {
    @Option(names = "--format", order = 90, paramLabel = "table|csv|json", description = "Default: table.")
    private Format format = Format.TABLE;

    Format value() {
        return format;
    }

    /** Prints the rows that the source streams, and returns how many there were. */
    long print(Invocation invocation, Consumer<RowSink> source) {
        return format.print(invocation.results(), source);
    }
}
