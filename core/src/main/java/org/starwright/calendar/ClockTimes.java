package org.starwright.calendar;

import java.time.Duration;
import java.time.LocalTime;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import org.starwright.engine.Row;
import org.starwright.error.StarwrightException;
import org.starwright.model.Clock;
import org.starwright.sql.Column;
import org.starwright.sql.SqlType;

/** The rows of a time-of-day dimension. */
public final class ClockTimes {
    private static final int SECONDS_PER_DAY = 86_400;

    private ClockTimes() {}

    /** The generated columns, without the key: {@code time} first. */
    public static List<Column> columns() {
        return List.of(
                new Column("time", SqlType.TIME),
                new Column("hour", SqlType.INTEGER),
                new Column("minute", SqlType.INTEGER),
                new Column("second", SqlType.INTEGER),
                new Column("hour_12", SqlType.INTEGER),
                new Column("am_pm", SqlType.TEXT),
                new Column("minute_of_day", SqlType.INTEGER),
                new Column("second_of_day", SqlType.INTEGER));
    }

    /** One row for the start of each step, from midnight. */
    public static Iterator<Row> rows(Clock clock) {
        long step = clock.every().toSeconds();
        if (step < 1 || !clock.every().equals(Duration.ofSeconds(step))) {
            throw StarwrightException.model(
                    clock.header().position(),
                    "The clock '%s' must step by a whole number of seconds."
                            .formatted(clock.header().name()),
                    "Set 'every' to second, minute or hour.");
        }
        return Stream.iterate(0L, second -> second < SECONDS_PER_DAY, second -> second + step)
                .map(ClockTimes::row)
                .iterator();
    }

    private static Row row(long secondOfDay) {
        long hour = secondOfDay / 3600;
        return new Row(Arrays.asList(
                LocalTime.ofSecondOfDay(secondOfDay),
                hour,
                secondOfDay / 60 % 60,
                secondOfDay % 60,
                (hour + 11) % 12 + 1,
                hour < 12 ? "AM" : "PM",
                secondOfDay / 60,
                secondOfDay));
    }
}
