package org.starwright.spark.tasks;

import java.time.DateTimeException;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.Month;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.util.DateTimeUtils;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** Functions on times that SQL calls. Spark holds a timestamp as microseconds since 1970, and a time as nanoseconds. */
public final class Times {
    private static final int FRACTION_DIGITS = 6;
    private static final List<String> MONTHS =
            Stream.of(Month.values()).map(Month::name).toList();
    private static final List<String> WEEKDAYS =
            Stream.of(DayOfWeek.values()).map(DayOfWeek::name).toList();

    private Times() {}

    public static long timeOfDay(long timestamp) {
        return TimeUnit.MICROSECONDS.toNanos(Math.floorMod(timestamp, TimeUnit.DAYS.toMicros(1)));
    }

    public static long microseconds(long value, boolean isTime) {
        return isTime ? TimeUnit.NANOSECONDS.toMicros(value) : value;
    }

    /**
     * The timestamp that the text spells, in the given zone; null if it spells none.
     *
     * @param shape a regular expression with one group for each field
     * @param fields the letter by which {@code strptime} knows each group
     */
    public static @Nullable Long read(UTF8String text, UTF8String shape, UTF8String fields, UTF8String zone) {
        Matcher found = Texts.compiled(shape.toString()).matcher(text.toString());
        if (!found.matches()) {
            return null;
        }
        try {
            return DateTimeUtils.localDateTimeToMicros(assemble(found, fields.toString(), zone));
        } catch (DateTimeException noSuchTime) {
            return null;
        }
    }

    private static LocalDateTime assemble(Matcher found, String fields, UTF8String zone) {
        int year = 1900;
        int month = 1;
        int day = 1;
        int hour = 0;
        int minute = 0;
        int second = 0;
        int nanos = 0;
        int half = 0;
        ZoneOffset offset = null;
        for (int index = 0; index < fields.length(); index++) {
            String value = found.group(index + 1);
            char field = fields.charAt(index);
            switch (field) {
                case 'Y' -> year = Integer.parseInt(value);
                case 'y' -> year = 2000 + Integer.parseInt(value);
                case 'm' -> month = Integer.parseInt(value);
                case 'b', 'B' -> month = 1 + placeOf(value, MONTHS, field == 'b');
                case 'a', 'A' -> placeOf(value, WEEKDAYS, field == 'a');
                case 'd', 'j' -> day = Integer.parseInt(value);
                case 'H' -> hour = Integer.parseInt(value);
                case 'I' -> hour = ChronoField.CLOCK_HOUR_OF_AMPM.checkValidIntValue(Integer.parseInt(value)) % 12;
                case 'p' -> half = placeOf(value, List.of("AM", "PM"), false);
                case 'M' -> minute = Integer.parseInt(value);
                case 'S' -> second = Integer.parseInt(value);
                case 'f' -> nanos = nanosOf(value);
                default -> offset = Character.isLetter(value.charAt(0)) ? ZoneOffset.UTC : ZoneOffset.of(value);
            }
        }
        LocalDateTime time = (fields.contains("j") ? LocalDate.ofYearDay(year, day) : LocalDate.of(year, month, day))
                .atTime(hour < 12 ? hour + 12 * half : hour, minute, second, nanos);
        return offset == null ? time : LocalDateTime.ofInstant(time.toInstant(offset), ZoneId.of(zone.toString()));
    }

    private static int placeOf(String word, List<String> names, boolean abbreviated) {
        return IntStream.range(0, names.size())
                .filter(place ->
                        word.equalsIgnoreCase(abbreviated ? names.get(place).substring(0, 3) : names.get(place)))
                .findFirst()
                .orElseThrow(() -> new DateTimeException(word));
    }

    private static int nanosOf(String fraction) {
        String digits = fraction + "0".repeat(FRACTION_DIGITS);
        if (digits.chars().skip(FRACTION_DIGITS).anyMatch(digit -> digit != '0')) {
            throw new DateTimeException("finer than a microsecond");
        }
        return Integer.parseInt(digits.substring(0, FRACTION_DIGITS)) * 1000;
    }
}
