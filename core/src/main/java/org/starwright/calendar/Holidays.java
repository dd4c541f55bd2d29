package org.starwright.calendar;

import java.time.DayOfWeek;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import org.starwright.calendar.CalendarDays.NamedDay;

/** The days off of one calendar, from all its lists. */
final class Holidays {
    private final Map<LocalDate, Set<String>> namesByDay = new HashMap<>();

    Holidays(List<NamedDay> days) {
        addAll(days);
    }

    static boolean isWeekend(DayOfWeek day) {
        return day == DayOfWeek.SATURDAY || day == DayOfWeek.SUNDAY;
    }

    void addAll(List<NamedDay> days) {
        for (NamedDay day : days) {
            Set<String> names = namesByDay.computeIfAbsent(day.date(), date -> new TreeSet<>());
            if (day.name() != null) {
                names.add(day.name());
            }
        }
    }

    boolean contains(LocalDate date) {
        return namesByDay.containsKey(date);
    }

    /** The day's distinct names, sorted so that the order of the lists does not matter. */
    @Nullable
    String name(LocalDate date) {
        Set<String> names = namesByDay.getOrDefault(date, Set.of());
        return names.isEmpty() ? null : String.join(", ", names);
    }
}
