package org.starwright.cli;

import java.io.BufferedWriter;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.starwright.cli.output.JsonLog;
import org.starwright.cli.output.Log;
import org.starwright.cli.output.Results;
import org.starwright.cli.output.TextLog;

/** Runs one command line in this process, in a given folder and on given streams, which get UTF-8. */
public final class Shell {
    static final int DONE = 0;

    private final Path folder;
    private final Results results;
    private final PrintWriter messages;
    private final boolean terminal;
    private volatile @Nullable Invocation invocation;

    /** @param terminal whether a person watches {@code err}, which then shows progress */
    public Shell(Path folder, OutputStream out, OutputStream err, boolean terminal) {
        this.folder = folder;
        this.results = new Results(new BufferedWriter(new OutputStreamWriter(out, StandardCharsets.UTF_8)));
        this.messages = new PrintWriter(err, true, StandardCharsets.UTF_8);
        this.terminal = terminal;
    }

    /** Returns the exit status, and never throws. */
    public int execute(List<String> words) {
        Arguments arguments = new Arguments(words);
        Log log = arguments.asksForJsonLog() ? new JsonLog(messages) : new TextLog(messages, terminal);
        Invocation started = new Invocation(folder, results, log);
        invocation = started;
        try (results) {
            Commands.execute(arguments, started);
        } catch (RuntimeException | Error failure) {
            return Failures.report(failure, started, messages);
        }
        return DONE;
    }

    /** Stops the command that another thread is executing. */
    public void cancel() {
        Invocation running = invocation;
        if (running != null) {
            running.cancel();
        }
    }
}
