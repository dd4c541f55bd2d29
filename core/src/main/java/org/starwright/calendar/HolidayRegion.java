package org.starwright.calendar;

import de.focus_shift.jollyday.core.CalendarHierarchy;
import de.focus_shift.jollyday.core.Holiday;
import de.focus_shift.jollyday.core.HolidayCalendar;
import de.focus_shift.jollyday.core.HolidayManager;
import de.focus_shift.jollyday.core.HolidayType;
import de.focus_shift.jollyday.core.ManagerParameters;
import de.focus_shift.jollyday.core.util.ResourceUtil;
import java.time.DateTimeException;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.Year;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.starwright.calendar.CalendarDays.NamedDay;
import org.starwright.error.StarwrightException;
import org.starwright.model.Calendar;
import org.starwright.model.Located;

/** The public holidays of a country or a part of one. Only this class loads Jollyday. */
final class HolidayRegion {
    static {
        // Jollyday logs through SLF4J, which otherwise warns on standard error that no logger is installed.
        System.getProperties().putIfAbsent("slf4j.internal.verbosity", "ERROR");
    }

    private final Calendar calendar;
    private final Located region;
    private final HolidayManager manager;
    private final String[] subdivisions;

    HolidayRegion(Calendar calendar, Located region) {
        this.calendar = calendar;
        this.region = region;
        String[] codes = region.text().toUpperCase(Locale.ROOT).split("-", -1);
        String country = codes[0];
        if (Stream.of(HolidayCalendar.values()).noneMatch(known -> known.getId().equalsIgnoreCase(country))) {
            throw unknown(countryHint(country));
        }
        manager = HolidayManager.getInstance(ManagerParameters.create(country.toLowerCase(Locale.ROOT)));
        subdivisions = Arrays.copyOfRange(codes, 1, codes.length);
        checkSubdivisions(country);
    }

    /** Jollyday passes over a subdivision that it does not know, and gives the whole country's holidays. */
    private void checkSubdivisions(String country) {
        CalendarHierarchy place = manager.getCalendarHierarchy();
        String code = country;
        for (String subdivision : subdivisions) {
            Map<String, CalendarHierarchy> parts = new TreeMap<>();
            for (CalendarHierarchy part : place.getChildren().values()) {
                parts.put(code + "-" + part.getId().toUpperCase(Locale.ROOT), part);
            }
            place = parts.get(code + "-" + subdivision);
            if (place == null) {
                throw unknown("Write " + code + " for the holidays that all of it keeps"
                        + (parts.isEmpty() ? "." : ", or one of: " + String.join(", ", parts.keySet()) + "."));
            }
            code += "-" + subdivision;
        }
    }

    private static String countryHint(String wrong) {
        return Stream.of(Locale.getISOCountries())
                .map(code -> new Locale("", code))
                .filter(country -> country.getISO3Country().equals(wrong)
                        || country.getDisplayCountry(Locale.ENGLISH).equalsIgnoreCase(wrong)
                        || (wrong.equals("UK") && country.equals(new Locale("", "GB"))))
                .findFirst()
                .map(country -> "Did you mean '" + country.getCountry() + "'?")
                .orElse("Write an ISO 3166 code, such as US, DE-BY or GB-ENG, or list the days yourself:"
                        + " 'holidays: { from: OBJECT }'.");
    }

    private StarwrightException unknown(String hint) {
        return StarwrightException.model(
                region.position(),
                "The calendar '%s' has 'holidays: %s', which is not a known country or region."
                        .formatted(calendar.header().name(), region.text()),
                hint);
    }

    /** The days off in at least this range. The years around it count too: New Year's Day may be observed in December. */
    List<NamedDay> daysOff(LocalDate from, LocalDate to) {
        List<NamedDay> days = new ArrayList<>();
        for (int year = from.getYear() - 1; year <= to.getYear() + 1; year++) {
            for (Holiday holiday : holidays(year)) {
                if (holiday.getType() != HolidayType.OBSERVANCE) {
                    String name = name(holiday);
                    days.add(new NamedDay(holiday.getDate(), name));
                    if (!isMovedToLongWeekend(holiday)) {
                        days.add(new NamedDay(holiday.getActualDate(), name));
                    }
                }
            }
        }
        return days;
    }

    private Set<Holiday> holidays(int year) {
        try {
            return manager.getHolidays(Year.of(year), subdivisions);
        } catch (DateTimeException e) {
            throw StarwrightException.model(
                    region.position(),
                    "The calendar '%s' needs the holidays of %s in the year %s, for which they are not known."
                            .formatted(calendar.header().name(), region.text(), year),
                    "Narrow its 'from' and 'to', or list the days yourself: 'holidays: { from: OBJECT }'.");
        }
    }

    /** Colombia, for one, moves holidays from midweek to a Monday, and works on the date itself. */
    private static boolean isMovedToLongWeekend(Holiday holiday) {
        DayOfWeek observed = holiday.getDate().getDayOfWeek();
        return !Holidays.isWeekend(holiday.getActualDate().getDayOfWeek())
                && (observed == DayOfWeek.MONDAY || observed == DayOfWeek.FRIDAY);
    }

    private String name(Holiday holiday) {
        String name = holiday.getDescription(calendar.locale());
        return name.equals(ResourceUtil.UNDEFINED) ? "Public holiday" : name;
    }
}
