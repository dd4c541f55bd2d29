package org.starwright.source.convert;

import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.starwright.engine.Dialect;
import org.starwright.sql.Sql;
import org.starwright.sql.SqlType;

/** Converts trimmed text. A value that the engine prints back as it came is exact; only the others are examined. */
public final class TextConversions {
    private static final String PLAIN_TIME = "([01]?\\d|2[0-3]):[0-5]\\d(:[0-5]\\d(\\.\\d{1,6}0*)?)?";
    private static final String PLAIN_DAY = "\\d{4}-\\d\\d?-\\d\\d?";

    private final Dialect dialect;

    public TextConversions(Dialect dialect) {
        this.dialect = dialect;
    }

    /** Reads numbers without commas, and dates as ISO spells them, or by the format. */
    public String plain(String text, SqlType to, @Nullable String format, boolean round) {
        if (to.is(SqlType.Kind.TIME) && format == null) {
            return when(dialect.matches(text, PLAIN_TIME), tryCast(text, to));
        }
        if (to.isNumber()) {
            return when(
                    "NOT contains(" + text + ", ',')",
                    convert(text, to, new Spelling(Convention.DECIMAL_POINT, List.of(), true), round)
                            .sql());
        }
        if (!to.isMoment() || format != null) {
            return convert(text, to, new Spelling(null, format == null ? List.of() : List.of(format), true), round)
                    .sql();
        }
        String local =
                when(dialect.matches(text, PLAIN_DAY + "([ T]" + PLAIN_TIME + ")?"), tryCast(text, SqlType.TIMESTAMP));
        String zoned = dialect.parseTimestamp(
                dialect.replaceAll("replace(" + text + ", 'UTC', 'Z')", "[ T]", ""),
                "yyyy-MM-ddHH:mm[:ss[.SSSSSS]]XXX");
        return "coalesce(%s, %s, %s)"
                .formatted(
                        convert(text, to, new Spelling(null, Moments.PLAIN_MOMENTS, true), round)
                                .sql(),
                        fromTimestamp(local, to, round),
                        fromTimestamp(zoned, to, round));
    }

    public Conversion convert(String text, SqlType to, Spelling spelling, boolean round) {
        return switch (to.kind()) {
            case TEXT -> Conversion.of(to.size() == 0 ? text : when("length(" + text + ") <= " + to.size(), text));
            case INTEGER, DECIMAL -> exactNumber(text, to, spelling, round);
            case DOUBLE -> floating(text, spelling);
            case BOOLEAN ->
                new Conversion(
                        "lower(" + text + ")",
                        lower -> "CASE WHEN %1$s IN (%2$s) THEN true WHEN %1$s IN (%3$s) THEN false END"
                                .formatted(
                                        lower,
                                        Sql.list(Booleans.truths(spelling.declared()), Sql::literal),
                                        Sql.list(Booleans.falsehoods(spelling.declared()), Sql::literal)));
            case DATE, TIMESTAMP, TIME -> moment(text, to, spelling.patterns(), round);
            case UNTYPED -> Conversion.of(Sql.cast("NULL", to));
            case OTHER -> Conversion.of(tryCast(text, to));
        };
    }

    private Conversion exactNumber(String text, SqlType to, Spelling spelling, boolean round) {
        String examined = examinedNumber(text, to, spelling, round);
        if (to.scale() == 0 || spelling.convention() == null) {
            return new Conversion(
                    tryCast(text, SqlType.INTEGER),
                    number -> "CASE WHEN %s = %s THEN %s WHEN %2$s IS NOT NULL THEN %s END"
                            .formatted(Sql.cast(number, SqlType.TEXT), text, tryCast(number, to), examined));
        }
        SqlType fast = to.scale() < SqlType.FAST_DIGITS ? SqlType.decimal(SqlType.FAST_DIGITS, to.scale()) : to;
        boolean comma = spelling.convention() == Convention.DECIMAL_COMMA;
        return new Conversion(tryCast(comma ? "replace(" + text + ", ',', '.')" : text, fast), number -> {
            String printed = Sql.cast(number, SqlType.TEXT);
            return "CASE WHEN %s THEN %s WHEN %s IS NOT NULL THEN %s END"
                    .formatted(
                            dialect.startsWith(comma ? "replace(" + printed + ", '.', ',')" : printed, text),
                            tryCast(number, to),
                            text,
                            examined);
        });
    }

    private String examinedNumber(String text, SqlType to, Spelling spelling, boolean round) {
        String plain = plainNumber(text, spelling);
        String places = "length(regexp_extract(%s, '%s([0-9]*[1-9])', 1))"
                .formatted(text, spelling.convention() == Convention.DECIMAL_COMMA ? "," : "[.]");
        String exponent = "TRY_CAST(regexp_extract(%s, '[eE](.+)', 1) AS INTEGER)".formatted(text);
        // With an exponent the engine misjudges what fits a decimal, so the number is first written out.
        String writtenOut = Sql.cast(tryCast(plain, SqlType.decimal(SqlType.MOST_DIGITS, to.scale())), SqlType.TEXT);
        return """
                CASE WHEN NOT %s THEN NULL
                  WHEN NOT contains(%2$s, 'e') AND NOT contains(%2$s, 'E') THEN %3$s
                  WHEN %4$s THEN %5$s END""".formatted(
                dialect.matches(text, Numbers.regex(spelling.convention(), spelling.declared())),
                text,
                round ? tryCast(plain, to) : when(places + " <= " + to.scale(), tryCast(plain, to)),
                round
                        ? "true"
                        : "%s - %s <= %s OR %s"
                                .formatted(places, exponent, to.scale(), dialect.matches(text, "-?[0.,]+[eE].*")),
                tryCast(writtenOut, to));
    }

    private Conversion floating(String text, Spelling spelling) {
        return new Conversion(
                when(
                        dialect.matches(text, Numbers.regex(spelling.convention(), true)),
                        tryCast(plainNumber(text, spelling), SqlType.DOUBLE)),
                number -> when("abs(" + number + ") <= " + Double.MAX_VALUE, number));
    }

    private static String plainNumber(String text, Spelling spelling) {
        boolean comma = spelling.convention() == Convention.DECIMAL_COMMA;
        String signed =
                "CASE WHEN %1$s LIKE '%%)' OR %1$s LIKE '%%-' THEN '-' || translate(%1$s, '()-', '') ELSE %1$s END"
                        .formatted(text);
        return "translate(%s, %s, %s)"
                .formatted(
                        signed,
                        Sql.literal((comma ? "\u2212," : "\u2212") + Numbers.grouping(spelling.convention())),
                        comma ? "'-.'" : "'-'");
    }

    private Conversion moment(String text, SqlType to, List<String> patterns, boolean round) {
        if (patterns.isEmpty()) {
            return Conversion.of(Sql.cast("NULL", to));
        }
        List<Conversion> ways = patterns.stream()
                .map(pattern -> byPattern(text, to, pattern, round))
                .toList();
        String others = ways.stream().skip(1).map(way -> ", " + way.sql()).collect(Collectors.joining());
        Conversion first = ways.get(0);
        return others.isEmpty()
                ? first
                : new Conversion(
                        first.attempt(), parsed -> "coalesce(" + first.finish().apply(parsed) + others + ")");
    }

    private Conversion byPattern(String text, SqlType to, String pattern, boolean round) {
        if (to.isMoment() && pattern.equals(Moments.ISO_DATE)) {
            // The engine's cast takes short years, signs and times too, and this shape leaves no room for them.
            return new Conversion(
                    tryCast(text, SqlType.DATE),
                    date -> when(
                            "%s LIKE '____-__-__' AND (%s >= DATE '1000-01-01' OR %s = %1$s)"
                                    .formatted(text, date, Sql.cast(date, SqlType.TEXT)),
                            tryCast(date, to)));
        }
        if (to.isMoment() && pattern.equals(Moments.ISO_TIMESTAMP)) {
            return new Conversion(
                    tryCast(text, SqlType.TIMESTAMP),
                    time -> when(
                            "%s = %s AND length(%2$s) = %s"
                                    .formatted(Sql.cast(time, SqlType.TEXT), text, pattern.length()),
                            fromTimestamp(time, to, round)));
        }
        String kept = round && pattern.contains("S")
                ? "regexp_extract(%1$s, '^(.*?[.,][0-9]{6}|.*)', 1) || regexp_extract(%1$s, '[.,][0-9]{6,}(.*)', 1)"
                        .formatted(text)
                : text;
        return new Conversion(dialect.parseTimestamp(kept, pattern), parsed -> fromTimestamp(parsed, to, round));
    }

    /** A timestamp is a date only at midnight, unless it may be rounded. */
    public static String fromTimestamp(String timestamp, SqlType to, boolean round) {
        String cast = tryCast(timestamp, to);
        return to.is(SqlType.Kind.DATE) && !round
                ? when(tryCast(cast, SqlType.TIMESTAMP) + " = " + timestamp, cast)
                : cast;
    }

    public static String when(String condition, String value) {
        return "CASE WHEN " + condition + " THEN " + value + " END";
    }

    public static String tryCast(String value, SqlType type) {
        return "TRY_CAST(" + value + " AS " + type.sql() + ")";
    }
}
