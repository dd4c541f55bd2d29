package org.starwright.cli.output;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.starwright.error.Position;
import org.starwright.error.StarwrightException;
import org.starwright.report.ObjectReport;
import org.starwright.report.RunReport;

/** Messages for programs: one JSON object a line, each with {@code time}, {@code level} and {@code event}. */
public final class JsonLog implements Log {
    private final PrintWriter messages;
    private final Json json;

    public JsonLog(PrintWriter messages) {
        this.messages = messages;
        this.json = new Json(messages);
    }

    @Override
    public void step(String object, String action, int done, int total) {
        new Event("info", "step")
                .with("object", object)
                .with("action", action)
                .with("done", done)
                .with("total", total)
                .write();
    }

    @Override
    public void note(String message) {
        new Event("info", "note").with("message", message).write();
    }

    @Override
    public void warning(String message) {
        new Event("warning", "warning").with("message", message).write();
    }

    @Override
    public void error(StarwrightException failure) {
        Position position = failure.position();
        new Event("error", "error")
                .with("message", failure.problem())
                .with("hint", failure.hint())
                .with("category", failure.category().name().toLowerCase(Locale.ROOT))
                .with("file", position == null ? null : position.file())
                .with("line", position == null || position.line() == 0 ? null : position.line())
                .write();
    }

    @Override
    public void finished(RunReport report) {
        Listing<ObjectReport> counts = RunSummary.allCounts();
        for (ObjectReport object : report.objects()) {
            Event event = new Event("info", "object");
            event.names.addAll(counts.headings());
            event.values.addAll(counts.row(object).values());
            event.write();
        }
        new Event("info", "finished")
                .with("run", report.run())
                .with("as_of", report.asOf())
                .with("seconds", Words.seconds(report.elapsed()))
                .write();
    }

    private final class Event {
        private final List<String> names = new ArrayList<>();
        private final List<@Nullable Object> values = new ArrayList<>();

        Event(String level, String event) {
            names.addAll(List.of("time", "level", "event"));
            values.addAll(List.of(Instant.now().truncatedTo(ChronoUnit.MILLIS), level, event));
        }

        Event with(String name, @Nullable Object value) {
            names.add(name);
            values.add(value);
            return this;
        }

        void write() {
            try {
                json.object(names, values);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            messages.println();
        }
    }
}
