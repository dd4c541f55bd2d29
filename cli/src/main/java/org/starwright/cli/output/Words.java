package org.starwright.cli.output;

import java.math.BigDecimal;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import org.starwright.sql.Values;

/** Spells counts and times in sentences. */
public final class Words {
    private Words() {}

    /** Such as {@code 1 row} and {@code 3 rows}. */
    public static String count(long count, String noun) {
        return count + " " + noun + (count == 1 ? "" : "s");
    }

    public static String time(LocalDateTime time) {
        return Values.text(time.truncatedTo(ChronoUnit.SECONDS));
    }

    public static BigDecimal seconds(Duration duration) {
        return BigDecimal.valueOf(duration.toMillis() / 10, 2);
    }
}
