package org.starwright.source.stage;

import java.math.BigDecimal;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.starwright.error.Position;
import org.starwright.error.StarwrightException;
import org.starwright.source.Input;
import org.starwright.source.convert.Convention;
import org.starwright.source.convert.Evidence;
import org.starwright.source.convert.Moments;
import org.starwright.source.convert.Numbers;
import org.starwright.source.part.Cells;
import org.starwright.sql.SqlType;

/** Words why a value was not read, and the likely mend. A reason follows the value, as in "is not a number". */
final class Explanations {
    /** A number with a currency, a unit or a percent sign before or after it. */
    private static final Pattern WITH_SIGN =
            Pattern.compile("[-+(]?([\\p{Sc}A-Z]{1,3}\\h?)?[-+]?\\d[\\d.,]*(\\h?[\\p{Sc}%]|\\h\\p{L}{1,3})?\\)?");

    /** The days from 1927 to 2173, as a spreadsheet counts them. */
    private static final Pattern SPREADSHEET_DAY = Pattern.compile("\\d{5}([.,]\\d+)?");

    private Explanations() {}

    static StarwrightException ambiguity(StageRequest request, Observations column, int part) {
        Evidence evidence = column.in(part).evidence();
        Input input = column.input();
        boolean numeric = column.family().orElseThrow() == Evidence.Family.NUMBER;
        String doubt = evidence.ambiguous()
                .map(value -> numeric
                        ? "in '%s' the mark may be a decimal mark or a thousands separator, and the other values do not tell which"
                                .formatted(value)
                        : "'%s' may have the day or the month first, and the other values do not tell which"
                                .formatted(value))
                .orElse(division(numeric));
        String formats = evidence.layouts().keySet().stream()
                .filter(layout -> layout.needs() != null)
                .limit(2)
                .map(layout -> "format: \"" + layout.pattern().replaceAll("\\b([dM])\\b", "$1$1") + "\"")
                .collect(Collectors.joining(" or "));
        String mend = numeric
                ? "State the decimal mark with read: { decimal: \".\" } or read: { decimal: \",\" }"
                : "Under columns, give '%s' type: %s and %s"
                        .formatted(input.name(), evidence.hasTimes() ? "timestamp" : "date", formats);
        return StarwrightException.data(
                new Position(request.parts().get(part).label(), 0),
                "%s: column '%s' is ambiguous: %s.".formatted(request.object(), input.source(), doubt),
                mend + (input.type() == null ? ", or declare the column as text." : "."));
    }

    static String division(boolean numeric) {
        return numeric
                ? "some values have a decimal point and others a decimal comma"
                : "some dates have the day first and others the month";
    }

    static String misfit(String value, Input input, SqlType type, @Nullable Convention convention) {
        String reason = switch (type.kind()) {
            case INTEGER, DECIMAL, DOUBLE -> number(value, input, type, convention);
            case DATE, TIMESTAMP, TIME -> moment(value, input, type, convention);
            case TEXT ->
                "has %s characters, more than %s allows. Declare a longer text."
                        .formatted(value.codePointCount(0, value.length()), type);
            case BOOLEAN -> "is not a boolean, such as true, false, yes or no. " + otherwise(input);
            case UNTYPED, OTHER -> "is not a valid " + type + ". " + otherwise(input);
        };
        return input.type() == null && input.format() == null
                ? reason + " The column's type, " + type + ", was recognised and not declared."
                : reason;
    }

    private static String otherwise(Input input) {
        return "If it means no value, list it in read: { nulls: [...] }; if it is right, declare '" + input.name()
                + "' as text.";
    }

    private static String number(String value, Input input, SqlType type, @Nullable Convention convention) {
        Convention mark = Objects.requireNonNullElse(convention, Convention.DECIMAL_POINT);
        BigDecimal number = Numbers.read(value, mark, true);
        boolean otherMark = Numbers.read(value, mark.opposite(), true) != null;
        if (number == null && otherMark) {
            return "does not have the column's decimal mark, which is a %s. Mend the value, or set read: { decimal }."
                    .formatted(mark == Convention.DECIMAL_COMMA ? "comma" : "point");
        }
        Matcher signed = WITH_SIGN.matcher(value);
        if (number == null && signed.matches() && (signed.group(1) != null || signed.group(2) != null)) {
            String sign = Objects.requireNonNullElse(signed.group(1), signed.group(2));
            return "is not a number, because of '%s'. To take that off, give the column its type and expr: \"replace(%s, '%s', '')\"."
                    .formatted(Cells.trim(sign), input.source(), Cells.trim(sign));
        }
        if (number == null) {
            return "is not " + (type.is(SqlType.Kind.INTEGER) ? "an integer" : "a number") + ". " + otherwise(input);
        }
        if (input.type() == null && Numbers.read(value, mark, false) == null) {
            return "would not be spelt the same as a number, as when a leading zero is lost. Declare '%s' as text, or as %s."
                    .formatted(input.name(), type);
        }
        if (!type.is(SqlType.Kind.DOUBLE)
                && !input.round()
                && number.stripTrailingZeros().scale() > type.scale()) {
            return type.is(SqlType.Kind.INTEGER)
                    ? "is not an integer. Declare a decimal, or permit rounding with round: true."
                    : "has more decimal places than %s holds. Declare more, or permit rounding with round: true."
                            .formatted(type);
        }
        return "is too large for " + type + ". Declare a wider decimal, or text.";
    }

    private static String moment(String value, Input input, SqlType type, @Nullable Convention convention) {
        if (type.isMoment() && value.matches(Moments.LONG_YEAR)) {
            return Moments.LONG_YEAR_REASON + ". Mend the year.";
        }
        if (input.format() != null) {
            return "is not a %s in the format %s. Mend the value or the format.".formatted(type, input.format());
        }
        List<Moments.Form> forms = Moments.read(value, true, true).stream()
                .filter(form -> (form.date() != null) == type.isMoment())
                .toList();
        if (type.isMoment() && SPREADSHEET_DAY.matcher(value).matches()) {
            return ("is not a %s, but may be a spreadsheet's number for a day. Format the cells as dates and save the file again"
                            + " or, if all are such numbers, give the column expr: \"date '1899-12-30' + cast(%s as int)\".")
                    .formatted(type, input.source());
        }
        if (forms.isEmpty()) {
            return "is not a valid %s. If it is one in another spelling, such as a two-digit year, state the column's format. %s"
                    .formatted(type, otherwise(input));
        }
        if (forms.stream().allMatch(form -> form.needs() != null && form.needs() != convention)) {
            return convention == null
                    ? "may have the day or the month first. State the column's format."
                    : "cannot have the %s first, as the column's other dates do. Mend the value, or state the column's format."
                            .formatted(convention == Convention.DAY_FIRST ? "day" : "month");
        }
        if (type.is(SqlType.Kind.DATE) && forms.get(0).timed()) {
            return "has a time of day, which a date would lose. Declare a timestamp, or cut the time off with round: true.";
        }
        return forms.get(0).pattern().contains("S")
                ? "is finer than a microsecond. Cut it there with round: true, or declare text."
                : "is not spelt as a " + type + ". State the column's type and format.";
    }
}
