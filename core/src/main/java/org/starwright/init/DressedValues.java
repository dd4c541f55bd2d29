package org.starwright.init;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.starwright.engine.Engine;
import org.starwright.engine.Row;
import org.starwright.sql.Sql;
import org.starwright.sql.SqlType;

/** Text columns that hold more than text: numbers beside a currency or percent sign, and JSON objects. */
final class DressedValues {
    /** Holds all that {@link #NUMBERS} match. */
    static final SqlType TYPE = SqlType.decimal(SqlType.FAST_DIGITS, 2);

    private static final int ROWS_SEARCHED = 100;
    private static final Pattern SIGN = Pattern.compile("[-(]?(\\p{Sc}) ?[\\d.,]+\\)?|[-(]?[\\d.,]+ ?([\\p{Sc}%])\\)?");
    private static final Pattern OBJECT = Pattern.compile("(?s)\\{\\s*\"(\\w+)\"\\s*:.*}");

    /**
     * For each decimal mark, the numbers that can be read in no other way: two decimals at most, and groups of digits
     * only before decimals or in twos and more.
     */
    private static final Map<String, String> NUMBERS = new TreeMap<>(Map.of(
                    ".", "(\\d{1,15}(\\.\\d\\d?)?|\\d{1,3}(,\\d{3}){1,4}\\.\\d\\d?|\\d{1,3}(,\\d{3}){2,4})",
                    ",", "(\\d{1,15}(,\\d\\d?)?|\\d{1,3}(\\.\\d{3}){1,4},\\d\\d?|\\d{1,3}(\\.\\d{3}){2,4})"))
            .descendingMap();

    private final Engine engine;
    private final String relation;
    private final Map<String, String> amounts = new LinkedHashMap<>();
    private final List<String> warnings = new ArrayList<>();

    DressedValues(Engine engine, String relation, List<String> texts) {
        this.engine = engine;
        this.relation = relation;
        List<Row> rows = texts.isEmpty()
                ? List.of()
                : engine.query("SELECT %s FROM %s r LIMIT %s".formatted(Sql.names(texts), relation, ROWS_SEARCHED));
        for (int index = 0; index < texts.size(); index++) {
            int column = index;
            rows.stream()
                    .map(row -> row.text(column))
                    .filter(value -> !value.isEmpty())
                    .findFirst()
                    .ifPresent(value -> examine(texts.get(column), value));
        }
    }

    /** The SQL that spells each such column as a plain number. */
    Map<String, String> amounts() {
        return amounts;
    }

    List<String> warnings() {
        return warnings;
    }

    private void examine(String column, String first) {
        String name = Sql.name(column);
        Matcher object = OBJECT.matcher(first);
        Matcher signed = SIGN.matcher(first);
        if (object.matches()) {
            warnings.add(
                    "'%s' holds JSON objects, and is kept as text. A column such as %1$s_%s: { expr: \"%s ->> '%s'\" } reads a field."
                            .formatted(column, object.group(1).toLowerCase(Locale.ROOT), column, object.group(1)));
        } else if (signed.matches()) {
            String sign = Objects.requireNonNullElse(signed.group(1), signed.group(2));
            NUMBERS.keySet().stream()
                    .filter(mark -> allAre(name, sign, mark))
                    .findFirst()
                    .ifPresentOrElse(
                            mark -> amounts.put(column, plain(name, sign, mark)),
                            () -> warnings.add(
                                    "'%s' has values such as '%s', but not all are plainly numbers, so it is kept as text. Once they are, declare it: { type: decimal, expr: \"replace(%1$s, '%s', '')\" }"
                                            .formatted(column, first, sign)));
        }
    }

    private boolean allAre(String name, String sign, String mark) {
        String amount = "([%1$s] ?%2$s|%2$s( ?[%1$s])?)".formatted(sign, NUMBERS.get(mark));
        return engine.count("%s r WHERE NOT %s"
                        .formatted(relation, engine.dialect().matches(name, "-?%1$s|\\(%1$s\\)".formatted(amount))))
                == 0;
    }

    /** Only a mark before three digits groups them, so a later value in the other convention is a bad row. */
    private static String plain(String name, String sign, String mark) {
        String ungrouped =
                "regexp_replace(%s, '[%s](\\d{3})', '\\1', 'g')".formatted(name, mark.equals(".") ? "," : ".");
        return mark.equals(".")
                ? "translate(%s, '(%s )', '-')".formatted(ungrouped, sign)
                : "translate(%s, '(,.%s )', '-.?')".formatted(ungrouped, sign);
    }
}
