package org.starwright.model.read;

import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.starwright.model.Clock;
import org.starwright.model.Header;
import org.starwright.model.Rows;
import org.starwright.model.shape.Key;
import org.starwright.model.shape.Shapes;
import org.starwright.model.shape.Value;

/** Reads a dimension's {@code clock}. */
final class ClockReader {
    private static final Pattern STEP = Pattern.compile("(?:([1-9]\\d{0,4}) *)?(second|minute|hour)s?");
    private static final Key EVERY =
            new Key("every", Shapes.TEXT, "second, minute, hour, or a step such as 15 minutes. Default: minute.");
    static final Key CLOCK = new Key("clock", Shapes.fields("clock", EVERY), "Makes a dimension of the times of day.");

    private ClockReader() {}

    static Clock read(Header header, Rows rows, Value clock) {
        return new Clock(header, rows, clock.find(EVERY).map(ClockReader::step).orElse(Duration.ofMinutes(1)));
    }

    private static Duration step(Value value) {
        String hint = "Write second, minute, hour, or a step that divides a day, such as 15 minutes.";
        Matcher parts = STEP.matcher(value.text().toLowerCase(Locale.ROOT));
        if (!parts.matches()) {
            throw value.error("Unknown step '" + value.shown() + "'.", hint);
        }
        Duration step = Duration.of(
                parts.group(1) == null ? 1 : Long.parseLong(parts.group(1)),
                ChronoUnit.valueOf(parts.group(2).toUpperCase(Locale.ROOT) + "S"));
        if (Duration.ofDays(1).toSeconds() % step.toSeconds() != 0) {
            throw value.error("A day is not a whole number of steps of '" + value.shown() + "'.", hint);
        }
        return step;
    }
}
