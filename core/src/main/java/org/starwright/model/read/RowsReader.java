package org.starwright.model.read;

import java.math.BigDecimal;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.starwright.model.Located;
import org.starwright.model.ReadOptions;
import org.starwright.model.Rows;
import org.starwright.model.Source;
import org.starwright.model.shape.Key;
import org.starwright.model.shape.Shapes;
import org.starwright.model.shape.Value;

/** Reads how rows are cleaned, which is the same for every object that has rows. */
final class RowsReader {
    private static final Pattern TOLERANCE = Pattern.compile("(\\d{1,15})|(\\d{1,3}(?:\\.\\d{1,9})?) ?%");
    private static final BigDecimal ALL_PERCENT = BigDecimal.valueOf(100);

    private static final Key KEEP = new Key("keep", Shapes.TEXTS, "The only columns to store.");
    private static final Key DROP = new Key("drop", Shapes.TEXTS, "Columns not to store.");
    private static final Key WHERE = new Key("where", Shapes.TEXT, "A SQL condition that chooses the rows.");
    private static final Key CHECK = new Key("check", Shapes.TEXT, "A SQL condition that no row may make false.");
    private static final Key SEVERITY =
            new Key("severity", Shapes.choice("error", "warning"), "A warning keeps the row. Default: error.");
    private static final Key MESSAGE = new Key("message", Shapes.TEXT, "The reason to give for a row that fails.");
    private static final Key RULES =
            new Key("rules", Shapes.listOf(Shapes.fields("rule", CHECK, SEVERITY, MESSAGE)), "Checks of each row.");
    private static final Key TOLERATE =
            Key.descriptive("tolerate", Shapes.TEXT, "How many bad rows a run may set aside, such as 10 or 1%.");

    static final List<Key> KEYS = Shapes.fields("rows")
            .with(SourceReader.KEYS)
            .with(ReadOptionsReader.READ, ColumnReader.COLUMNS, KEEP, DROP, WHERE, RULES, TOLERATE)
            .keys();

    private RowsReader() {}

    static Rows read(Value object) {
        return read(object, SourceReader.require(object));
    }

    static Rows read(Value object, Source source) {
        refuseOverlap(object, KEEP, DROP);
        return new Rows(
                source,
                object.find(ReadOptionsReader.READ).map(ReadOptionsReader::read).orElse(ReadOptions.NONE),
                object.columnEntries(ColumnReader.COLUMNS).stream()
                        .map(ColumnReader::read)
                        .toList(),
                object.find(KEEP).map(Value::someColumns).orElse(null),
                object.columns(DROP),
                object.located(WHERE),
                object.items(RULES).stream().map(RowsReader::rule).toList(),
                object.find(TOLERATE).map(RowsReader::tolerance).orElse(Rows.Tolerance.NONE));
    }

    /** Refuses a column that both of these lists name. */
    static void refuseOverlap(Value object, Key first, Key second) {
        Set<String> taken = new HashSet<>(Located.texts(object.columns(first)));
        for (Value item : object.items(second)) {
            if (taken.contains(item.column().text())) {
                throw item.error(
                        "The column '" + item.column().text() + "' is in both " + first + " and " + second + ".",
                        "Take it out of one.");
            }
        }
    }

    private static Rows.Rule rule(Value rule) {
        return new Rows.Rule(rule.require(CHECK).located(), rule.says(SEVERITY, "warning"), rule.prose(MESSAGE));
    }

    static Rows.Tolerance tolerance(Value value) {
        Matcher parts = TOLERANCE.matcher(value.text());
        if (parts.matches()) {
            boolean percent = parts.group(1) == null;
            BigDecimal amount = new BigDecimal(parts.group(percent ? 2 : 1));
            if (!percent || amount.compareTo(ALL_PERCENT) <= 0) {
                return new Rows.Tolerance(amount, percent);
            }
        }
        throw value.error(
                "'" + value.shown() + "' is neither a number of rows nor a share of them.",
                "Write a whole number such as 10, or a percentage up to 100%.");
    }
}
