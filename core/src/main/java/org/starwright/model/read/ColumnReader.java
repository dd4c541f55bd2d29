package org.starwright.model.read;

import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import org.starwright.error.Hints;
import org.starwright.model.ColumnSpec;
import org.starwright.model.shape.Key;
import org.starwright.model.shape.Shapes;
import org.starwright.model.shape.Value;
import org.starwright.sql.SqlType;

/** Reads one entry of {@code columns}. */
final class ColumnReader {
    private static final List<String> TYPES =
            List.of("text", "integer", "decimal", "double", "boolean", "date", "timestamp", "time");

    private static final Key TYPE =
            new Key("type", Shapes.TEXT, "One of " + String.join(", ", TYPES) + ", text(n), decimal(p,s).");
    private static final Key FORMAT = new Key("format", Shapes.TEXT, "A Java date pattern, such as dd/MM/yyyy.");
    private static final Key SOURCE = new Key("source", Shapes.TEXT, "The source column that this one renames.");
    private static final Key REQUIRED = new Key("required", Shapes.FLAG, "true makes a row without a value bad.");
    private static final Key DEFAULT = new Key("default", Shapes.TEXT, "The value to use in place of null.");
    private static final Key TRIM = new Key("trim", Shapes.FLAG, "false keeps the spaces around a value.");
    private static final Key ROUND = new Key("round", Shapes.FLAG, "true permits rounding to the type.");

    static final Key COLUMNS = new Key(
            "columns",
            Shapes.mapOf(Shapes.TEXT.or(Shapes.fields("column", TYPE, FORMAT, SOURCE, REQUIRED, DEFAULT, TRIM, ROUND)
                    .with(DerivationReader.KEYS))),
            "Columns to type or add, each as a type or a map.");

    private ColumnReader() {}

    static ColumnSpec read(Value.Named entry) {
        Value column = entry.value();
        return new ColumnSpec(
                entry.name().column(),
                column.isMap() ? column.find(TYPE).map(ColumnReader::type).orElse(null) : type(column),
                column.find(FORMAT).map(ColumnReader::format).orElse(null),
                column.column(SOURCE),
                column.flag(REQUIRED, false),
                column.find(DEFAULT).map(value -> value.scalar().text()).orElse(null),
                column.flag(TRIM, true),
                column.flag(ROUND, false),
                DerivationReader.read(column));
    }

    private static SqlType type(Value value) {
        return SqlType.parse(value.text())
                .orElseThrow(() -> value.error("Unknown type '" + value.shown() + "'.", typeHint(value.shown())));
    }

    private static String typeHint(String typed) {
        String word = typed.replaceFirst("(?s)\\s*\\(.*", "").toLowerCase(Locale.ROOT);
        return switch (word) {
            case "decimal", "numeric", "number" ->
                "Write decimal, or decimal(p,s) with p from 1 to " + SqlType.MOST_DIGITS + " and s at most p.";
            case "text", "string", "varchar", "char" -> "Write text, or text(n) for at most n characters.";
            case "int", "bigint", "long" -> "Did you mean 'integer'?";
            case "datetime" -> "Did you mean 'timestamp'?";
            default -> Hints.nearest(word, TYPES) + " A computed column is written { expr: SQL }.";
        };
    }

    private static String format(Value value) {
        String pattern = value.name();
        try {
            DateTimeFormatter unused = DateTimeFormatter.ofPattern(pattern, Locale.ROOT);
            return pattern;
        } catch (IllegalArgumentException e) {
            throw value.error(
                    "'" + pattern + "' is not a date pattern: " + e.getMessage() + ".",
                    "Write a Java pattern, such as dd/MM/yyyy HH:mm.");
        }
    }
}
