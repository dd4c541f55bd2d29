package org.starwright.init;

import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.starwright.source.Staged;
import org.starwright.sql.Sql;

/**
 * The dates that the names of a series of files hold.
 *
 * @param expression SQL that gives the same date from {@code _file}
 */
record FileDates(List<LocalDate> dates, String expression) {
    private record Spelling(String regex, String date) {}

    private static final String YEAR = "^.*?((?:19|20)[0-9]{2})";
    private static final String PART = "[-_.]?([0-9]{2})";
    private static final String REST = "[^0-9].*$";
    private static final List<Spelling> SPELLINGS = List.of(
            new Spelling(YEAR + PART + PART + REST, "$1-$2-$3"),
            new Spelling(YEAR + PART + REST, "$1-$2-01"),
            new Spelling(YEAR + REST, "$1-01-01"));

    /** Present if there are several files and each has a date of its own. */
    static Optional<FileDates> of(List<String> names) {
        return SPELLINGS.stream()
                .map(spelling -> new FileDates(
                        names.stream()
                                .flatMap(name -> date(name, spelling).stream())
                                .distinct()
                                .toList(),
                        "CAST(regexp_replace(_file, %s, %s) AS DATE)"
                                .formatted(
                                        Sql.literal(spelling.regex()),
                                        Sql.literal(spelling.date().replace('$', '\\')))))
                .filter(found -> names.size() > 1 && found.dates().size() == names.size())
                .findFirst();
    }

    private static Optional<LocalDate> date(String name, Spelling spelling) {
        try {
            return Optional.of(LocalDate.parse(name.replaceFirst(spelling.regex(), spelling.date())));
        } catch (DateTimeParseException e) {
            return Optional.empty();
        }
    }

    /** The date of a staged row's file. */
    String ofPart() {
        return IntStream.range(0, dates.size())
                .mapToObj(part -> "WHEN " + part + " THEN " + Sql.literal(dates.get(part)))
                .collect(Collectors.joining(" ", "CASE " + Staged.PART + " ", " END"));
    }
}
