package org.starwright.cli.output;

import java.io.PrintWriter;
import org.jspecify.annotations.Nullable;
import org.starwright.error.StarwrightException;
import org.starwright.report.RunReport;

/** Messages for people, with a progress line if they are watching. */
public final class TextLog implements Log {
    private final PrintWriter messages;
    private final @Nullable Progress progress;

    public TextLog(PrintWriter messages, boolean terminal) {
        this.messages = messages;
        this.progress = terminal ? new Progress(messages) : null;
    }

    @Override
    public void step(String object, String action, int done, int total) {
        if (progress != null) {
            progress.show(object + ": " + action, done, total);
        }
    }

    @Override
    public void note(String message) {
        endProgress();
        messages.println(Printable.lines(message));
    }

    @Override
    public void warning(String message) {
        note("warning: " + message);
    }

    @Override
    public void error(StarwrightException failure) {
        note("error: " + failure.getMessage());
    }

    @Override
    public void finished(RunReport report) {
        endProgress();
    }

    private void endProgress() {
        if (progress != null) {
            progress.clear();
        }
    }
}
