package org.starwright.calendar;

import java.time.DayOfWeek;
import java.time.Month;
import java.time.format.TextStyle;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.starwright.error.StarwrightException;
import org.starwright.model.Calendar;

/** The names of months and weekdays in a calendar's language, as they stand alone and not as inside a date. */
record DateNames(List<String> months, List<String> days) {
    /** Spelt out because loading the JDK's locale data takes longer than making a whole calendar. */
    private static final DateNames ENGLISH = new DateNames(
            List.of("January February March April May June July August September October November December".split(" ")),
            List.of("Monday Tuesday Wednesday Thursday Friday Saturday Sunday".split(" ")));

    static DateNames of(Calendar calendar) {
        Locale locale = calendar.locale();
        if (locale.getLanguage().equals("en")) {
            return ENGLISH;
        }
        DateNames names = in(locale);
        // The JDK answers for a language that it does not know with the names of its root locale.
        if (names.months.equals(in(Locale.ROOT).months)) {
            throw StarwrightException.model(
                    calendar.header().position(),
                    "The calendar '%s' has the locale '%s', for which no month and day names are known."
                            .formatted(calendar.header().name(), locale.toLanguageTag()),
                    "Set 'locale' to a language tag, such as en, de, ja or pt-BR.");
        }
        return names;
    }

    private static DateNames in(Locale locale) {
        return new DateNames(
                Stream.of(Month.values())
                        .map(month -> month.getDisplayName(TextStyle.FULL_STANDALONE, locale))
                        .toList(),
                Stream.of(DayOfWeek.values())
                        .map(day -> day.getDisplayName(TextStyle.FULL_STANDALONE, locale))
                        .toList());
    }

    String month(Month month) {
        return months.get(month.getValue() - 1);
    }

    String day(DayOfWeek day) {
        return days.get(day.getValue() - 1);
    }
}
