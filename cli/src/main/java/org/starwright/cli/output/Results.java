package org.starwright.cli.output;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.Objects;
import org.starwright.error.StarwrightException;

/** Standard output. Unlike a {@code PrintStream}, it does not hide a full disk or a closed pipe. */
public final class Results implements AutoCloseable {
    /** The program that read the output has closed it, as {@code head} does. That is no failure. */
    public static final class ReaderGone extends RuntimeException {}

    /** Some writing. */
    interface Action {
        void perform() throws IOException;
    }

    private final Writer writer;

    public Results(Writer writer) {
        this.writer = writer;
    }

    /** Prints a line for people, with its control characters spelt out. */
    public void line(String text) {
        write(() -> writer.append(Printable.line(text)).append('\n'));
    }

    void flush() {
        write(writer::flush);
    }

    /** Flushes, and leaves the stream open for its owner. */
    @Override
    public void close() {
        flush();
    }

    /** For use within {@link #write}. */
    Writer writer() {
        return writer;
    }

    void write(Action action) {
        try {
            action.perform();
        } catch (IOException e) {
            throw failure(e);
        } catch (UncheckedIOException e) {
            throw failure(Objects.requireNonNull(e.getCause()));
        }
    }

    private static RuntimeException failure(IOException cause) {
        String reason = String.valueOf(cause.getMessage());
        return reason.matches("Broken pipe.*|The pipe (is being closed|has been ended).*")
                ? new ReaderGone()
                : StarwrightException.system("The output could not be written: " + reason, null, cause);
    }
}
