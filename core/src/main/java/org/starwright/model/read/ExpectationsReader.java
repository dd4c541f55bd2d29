package org.starwright.model.read;

import java.math.BigDecimal;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.starwright.model.Expectations;
import org.starwright.model.Located;
import org.starwright.model.shape.Key;
import org.starwright.model.shape.Shapes;
import org.starwright.model.shape.Value;

/** Reads what must be true of an object before a run commits. */
final class ExpectationsReader {
    private static final Pattern SPAN = Pattern.compile("(\\d{1,9}(?:\\.\\d{1,3})?) *([a-z]+)");
    private static final List<ChronoUnit> UNITS =
            List.of(ChronoUnit.SECONDS, ChronoUnit.MINUTES, ChronoUnit.HOURS, ChronoUnit.DAYS, ChronoUnit.WEEKS);

    private static final Key MIN_ROWS = new Key("min_rows", Shapes.TEXT, "The fewest rows that it may hold.");
    private static final Key FRESH =
            new Key("fresh", Shapes.TEXT, "The longest time since it last got new rows, such as 26 hours.");
    private static final Key MAX_INFERRED = new Key(
            "max_inferred", Shapes.TEXT, "The most facts that link to inferred members, or such members: 10 or 1%.");
    private static final Key HOLDS = new Key("holds", Shapes.TEXTS, "SQL conditions or queries that must be true.");
    static final Key EXPECT = Key.descriptive(
            "expect",
            Shapes.fields("expect", MIN_ROWS, FRESH, MAX_INFERRED, HOLDS),
            "What must be true before a run commits.");

    private ExpectationsReader() {}

    static Expectations read(Value expect) {
        return new Expectations(
                limit(expect, MIN_ROWS, value -> (long) value.integer(0, Integer.MAX_VALUE)),
                limit(expect, FRESH, ExpectationsReader::span),
                limit(expect, MAX_INFERRED, RowsReader::tolerance),
                expect.items(HOLDS).stream().map(Value::located).toList());
    }

    private static <T> Expectations.@Nullable Limit<T> limit(Value expect, Key key, Function<Value, T> reader) {
        return expect.find(key)
                .map(value -> new Expectations.Limit<>(
                        reader.apply(value), new Located(key.name() + ": " + value.shown(), value.position())))
                .orElse(null);
    }

    private static Duration span(Value value) {
        Matcher parts = SPAN.matcher(value.text().strip().toLowerCase(Locale.ROOT));
        return UNITS.stream()
                .filter(unit ->
                        parts.matches() && unit.name().toLowerCase(Locale.ROOT).startsWith(parts.group(2)))
                .findFirst()
                .map(unit -> Duration.ofSeconds(new BigDecimal(parts.group(1))
                        .multiply(BigDecimal.valueOf(unit.getDuration().toSeconds()))
                        .longValue()))
                .orElseThrow(() -> value.error(
                        "'" + value.shown() + "' is not a span of time.",
                        "Write a number and seconds, minutes, hours, days or weeks, such as 26 hours."));
    }
}
