package org.starwright.source.stage;

import java.time.format.DateTimeFormatterBuilder;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.starwright.engine.Dialect;
import org.starwright.error.StarwrightException;
import org.starwright.source.Input;
import org.starwright.source.Part;
import org.starwright.source.part.EnginePart;
import org.starwright.source.part.RecalledPart;
import org.starwright.sql.SqlType;

/**
 * What is known of an input's type before any value is seen.
 *
 * @param base the declared, remembered or native type; null if the values alone decide
 * @param fixed whether no value can widen it
 * @param remembered whether the settled type is kept for the next load
 * @param verbatim whether it is text as soon as one value would be spelt otherwise in its type
 */
record Expectation(@Nullable SqlType base, boolean fixed, boolean remembered, boolean verbatim) {
    static Expectation of(Input input, StageRequest request, Dialect dialect) {
        SqlType declared = declaredType(input, dialect);
        boolean anyDecimal = SqlType.ANY_DECIMAL.equals(declared);
        if (declared != null && !anyDecimal) {
            return new Expectation(declared, true, false, false);
        }
        List<SqlType> natives = new ArrayList<>();
        boolean followsQuery = false;
        for (Part part : request.parts()) {
            if (part instanceof EnginePart rows) {
                SqlType type = rows.typeOf(input.source()).orElse(SqlType.UNTYPED);
                if (!type.is(SqlType.Kind.UNTYPED) && !(rows.recognise() && type.is(SqlType.Kind.TEXT))) {
                    natives.add(dialect.localTime("NULL", type) == null ? type : SqlType.TIMESTAMP);
                    followsQuery |= rows.file() == null && !anyDecimal;
                }
            }
        }
        Optional<SqlType> kept = followsQuery
                ? Optional.empty()
                : Optional.ofNullable(request.memory().types().get(input.name()))
                        .flatMap(SqlType::parse);
        if (input.verbatim() && declared == null && natives.isEmpty() && comesAsText(input, request)) {
            return new Expectation(
                    kept.map(type -> type.hasOneSpelling() ? type : SqlType.TEXT)
                            .orElse(null),
                    false,
                    true,
                    true);
        }
        Stream<SqlType> known = Stream.concat(kept.stream(), natives.stream());
        if (anyDecimal) {
            SqlType base = known.filter(type -> type.isNumber() && !type.is(SqlType.Kind.DOUBLE))
                    .map(type -> type.is(SqlType.Kind.INTEGER) ? SqlType.decimal(SqlType.MOST_DIGITS, 0) : type)
                    .reduce((left, right) -> left.widest(right).orElse(left))
                    .orElse(null);
            return new Expectation(base, false, true, false);
        }
        SqlType base = known.reduce((left, right) -> left.widest(right)
                        .orElse(
                                kept.isPresent()
                                        ? left
                                        : left.isNumber() && right.isNumber() ? SqlType.DOUBLE : SqlType.TEXT))
                .orElse(null);
        return new Expectation(
                base, followsQuery, !followsQuery && (base == null || !base.is(SqlType.Kind.OTHER)), false);
    }

    /** Rows that are tried again are text whatever their source was. */
    private static boolean comesAsText(Input input, StageRequest request) {
        return request.parts().stream()
                .anyMatch(part ->
                        !(part instanceof RecalledPart) && part.columns().contains(input.source()));
    }

    /** Other tools spell patterns otherwise, and Java would read theirs as other dates. */
    private static void refuseSlips(String letters) {
        if (letters.matches(".*([yd]\\W?m|m[-/.]?[yd]).*") && !letters.contains("M")) {
            throw new IllegalArgumentException("'mm' is the minute, not the month");
        }
        if (letters.matches(".*[Hh]:?M.*")) {
            throw new IllegalArgumentException("'MM' is the month, not the minute");
        }
        if (letters.contains("D") && letters.contains("M")) {
            throw new IllegalArgumentException("'D' is the day of the year, not of the month");
        }
        if (letters.contains("h") && !letters.contains("a")) {
            throw new IllegalArgumentException("'hh' counts to 12, and needs 'a' for AM or PM");
        }
        if (letters.matches(".*m:S.*")) {
            throw new IllegalArgumentException("'S' is the fraction of a second, not the second");
        }
    }

    /** A format alone declares the type that its letters imply. */
    private static @Nullable SqlType declaredType(Input input, Dialect dialect) {
        String format = input.format();
        if (format == null) {
            return input.type();
        }
        String letters = format.replaceAll("'[^']*'", "");
        try {
            refuseSlips(letters);
            new DateTimeFormatterBuilder().appendPattern(format);
            dialect.parseTimestamp("NULL", format);
        } catch (IllegalArgumentException e) {
            throw StarwrightException.model(
                    input.position(),
                    "The format '%s' of column '%s' cannot be used: %s."
                            .formatted(format, input.name(), e.getMessage()),
                    "Use yyyy for the year, MM for the month, dd for the day, and HH:mm:ss for the time.");
        }
        boolean dated = letters.matches(".*[yuMdD].*");
        return input.type() != null
                ? input.type()
                : !dated ? SqlType.TIME : letters.matches(".*[Hh].*") ? SqlType.TIMESTAMP : SqlType.DATE;
    }
}
