package org.starwright.calendar;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import java.time.Duration;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.starwright.engine.Row;
import org.starwright.error.Position;
import org.starwright.error.StarwrightException;
import org.starwright.model.Clock;
import org.starwright.model.Header;
import org.starwright.model.Rows;
import org.starwright.model.Source;

class ClockTimesTest {
    @Test
    void stepsCoverOneDayFromMidnight() {
        List<Row> rows = rows(Duration.ofMinutes(15));
        assertThat(rows).hasSize(96);
        assertThat(rows.get(0).values())
                .hasSameSizeAs(ClockTimes.columns())
                .containsExactly(LocalTime.MIDNIGHT, 0L, 0L, 0L, 12L, "AM", 0L, 0L);
        assertThat(rows.get(48).values()).containsExactly(LocalTime.NOON, 12L, 0L, 0L, 12L, "PM", 720L, 43_200L);
        assertThat(rows.get(95).values())
                .containsExactly(LocalTime.of(23, 45), 23L, 45L, 0L, 11L, "PM", 1425L, 85_500L);
    }

    @Test
    void aStepBelowASecondIsRefused() {
        assertThatExceptionOfType(StarwrightException.class)
                .isThrownBy(() -> rows(Duration.ZERO))
                .withMessageContaining("'every'");
    }

    private static List<Row> rows(Duration every) {
        Position position = new Position("starwright.yaml", 3);
        Header header = new Header("time", position, "dim_time", true, null, "");
        List<Row> rows = new ArrayList<>();
        ClockTimes.rows(new Clock(header, Rows.of(new Source.Generated(position)), every))
                .forEachRemaining(rows::add);
        return rows;
    }
}
