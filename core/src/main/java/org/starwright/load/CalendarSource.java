package org.starwright.load;

import java.time.LocalDate;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.starwright.calendar.CalendarDays;
import org.starwright.calendar.ClockTimes;
import org.starwright.engine.Row;
import org.starwright.error.StarwrightException;
import org.starwright.fact.Followers;
import org.starwright.model.Calendar;
import org.starwright.model.Clock;
import org.starwright.model.Located;
import org.starwright.plan.Dataset;
import org.starwright.row.LookupTarget;
import org.starwright.row.RunContext;
import org.starwright.source.Part;
import org.starwright.sql.Column;
import org.starwright.sql.Sql;
import org.starwright.sql.SqlType;

/** Makes the rows of a calendar or clock, with their keys. */
final class CalendarSource {
    private final Run run;
    private final RunContext context;
    private final Dataset dataset;

    CalendarSource(Run run, Dataset dataset) {
        this.run = run;
        this.context = run.context();
        this.dataset = dataset;
    }

    Part clock(Clock clock) {
        return keyed(ClockTimes.columns(), ClockTimes.rows(clock), value -> {
            LocalTime time = (LocalTime) value;
            return 1_000_000L + time.getHour() * 10_000L + time.getMinute() * 100L + time.getSecond();
        });
    }

    /**
     * The days of the model's range, and those up to the furthest that a fact needs.
     *
     * @param needed days that facts are about to link to
     */
    Part days(Calendar calendar, Collection<LocalDate> needed) {
        CalendarDays.check(calendar);
        TreeSet<LocalDate> ends = new TreeSet<>(needed);
        ends.addAll(List.of(calendar.from(), calendar.to()));
        Followers followers = new Followers(context, context.states().get(dataset.name()));
        if (!followers.facts().isEmpty()) {
            context
                    .engine()
                    .row("SELECT min(_key), max(_key) FROM " + followers.keysInUse() + " k WHERE _key <> 0")
                    .values()
                    .stream()
                    .filter(Objects::nonNull)
                    .forEach(key ->
                            ends.add(LocalDate.parse("%08d".formatted((Long) key), DateTimeFormatter.BASIC_ISO_DATE)));
        }
        List<CalendarDays.NamedDay> holidays = calendar.holidayObjects().stream()
                .flatMap(object -> read(object, "date", "name").stream())
                .map(row -> new CalendarDays.NamedDay(day(row, 0), row.get(1) == null ? null : row.text(1)))
                .toList();
        Map<String, List<CalendarDays.NamedRange>> periods = new HashMap<>();
        calendar.periods()
                .forEach(period -> periods.put(
                        period.column().text(),
                        read(period.object(), "start_date", "end_date", "name").stream()
                                .map(row -> new CalendarDays.NamedRange(row.text(2), day(row, 0), day(row, 1)))
                                .toList()));
        return keyed(
                CalendarDays.columns(calendar),
                CalendarDays.rows(calendar, ends.first(), ends.last(), holidays, periods),
                value -> {
                    LocalDate date = (LocalDate) value;
                    return date.getYear() * 10_000L + date.getMonthValue() * 100L + date.getDayOfMonth();
                });
    }

    private static LocalDate day(Row row, int index) {
        return (LocalDate) Objects.requireNonNull(row.get(index));
    }

    /** Some columns of an object, of which all but the last are dates. */
    private List<Row> read(Located object, String... columns) {
        LookupTarget target = run.objects().target(object.text());
        List<String> dates = List.of(columns).subList(0, columns.length - 1);
        String values = Sql.list(
                List.of(columns),
                column -> context.convert(
                        Sql.name(column),
                        target.type(new Located(column, object.position())),
                        dates.contains(column) ? SqlType.DATE : SqlType.TEXT));
        List<Row> rows = context.engine()
                .query("SELECT %s, %s FROM (%s) o ORDER BY 1, 2"
                        .formatted(values, Sql.names(dates), target.current().apply(List.of(columns))));
        for (Row row : rows) {
            for (int i = 0; i < dates.size(); i++) {
                if (row.get(i) == null) {
                    throw StarwrightException.data(
                            object.position(),
                            "%s: the row '%s' of %s has '%s' in %s, which is no date."
                                    .formatted(
                                            dataset.name(),
                                            row.text(dates.size()),
                                            object.text(),
                                            row.text(columns.length + i),
                                            dates.get(i)),
                            "Mend that row, or leave it out with 'where'.");
                }
            }
        }
        return rows;
    }

    private Part keyed(List<Column> columns, Iterator<Row> rows, Function<Object, Long> keyOfFirstColumn) {
        Stream<Row> keyed = Stream.generate(() -> rows)
                .limit(context.settings().withRows() ? Long.MAX_VALUE : 1)
                .takeWhile(Iterator::hasNext)
                .map(Iterator::next)
                .map(row -> {
                    List<@Nullable Object> values = new ArrayList<>(row.values());
                    values.add(0, keyOfFirstColumn.apply(Objects.requireNonNull(row.get(0))));
                    return new Row(values);
                });
        return run.reader()
                .rows(
                        dataset.position(),
                        Stream.concat(Stream.of(new Column(dataset.surrogate(), SqlType.INTEGER)), columns.stream())
                                .toList(),
                        keyed.iterator());
    }
}
