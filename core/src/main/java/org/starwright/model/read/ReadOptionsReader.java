package org.starwright.model.read;

import java.nio.charset.Charset;
import org.starwright.error.Hints;
import org.starwright.model.ReadOptions;
import org.starwright.model.shape.Key;
import org.starwright.model.shape.Shapes;
import org.starwright.model.shape.Value;

/** Reads {@code read}. */
final class ReadOptionsReader {
    private static final int LAST_HEADER_ROW = 1_000_000;

    private static final Key DELIMITER = new Key("delimiter", Shapes.TEXT, "The character between fields, or tab.");
    private static final Key ENCODING = new Key("encoding", Shapes.TEXT, "Such as windows-1252. Default: UTF-8.");
    private static final Key HEADER_ROW = new Key("header_row", Shapes.TEXT, "The row of the headings, from 1.");
    private static final Key SHEET = new Key("sheet", Shapes.TEXT, "The workbook's sheet.");
    private static final Key DECIMAL =
            new Key("decimal", Shapes.choice(".", ",", "point", "comma"), "The decimal mark.");
    private static final Key NULLS = new Key("nulls", Shapes.TEXTS, "Texts that mean null, besides the empty one.");
    private static final Key PAD = new Key("pad", Shapes.FLAG, "true accepts short rows, and fills them with nulls.");

    static final Key READ = new Key(
            "read",
            Shapes.fields("read", DELIMITER, ENCODING, HEADER_ROW, SHEET, DECIMAL, NULLS, PAD),
            "How to read a file, where the file does not show it.");

    private ReadOptionsReader() {}

    static ReadOptions read(Value options) {
        return new ReadOptions(
                options.find(DELIMITER).map(ReadOptionsReader::delimiter).orElse(null),
                options.find(ENCODING).map(ReadOptionsReader::encoding).orElse(null),
                options.find(HEADER_ROW)
                        .map(row -> row.integer(1, LAST_HEADER_ROW))
                        .orElse(null),
                options.find(SHEET).map(Value::text).orElse(null),
                options.has(DECIMAL) ? decimalMark(options) : null,
                // A bare NULL in this list is meant as that text.
                options.items(NULLS).stream().map(item -> item.scalar().text()).toList(),
                options.flag(PAD, false));
    }

    private static Character decimalMark(Value options) {
        return options.says(DECIMAL, ",") || options.says(DECIMAL, "comma") ? ',' : '.';
    }

    private static char delimiter(Value value) {
        String text = value.is("tab") || value.is("\\t") ? "\t" : value.scalar().text();
        if (text.length() != 1 || "\"\r\n".contains(text)) {
            throw value.error(
                    "'" + value.shown() + "' cannot be a delimiter.",
                    "Write tab, or one character in quotes, such as \";\".");
        }
        return text.charAt(0);
    }

    private static Charset encoding(Value value) {
        try {
            return Charset.forName(value.text());
        } catch (IllegalArgumentException e) {
            throw value.error(
                    "Unknown encoding '" + value.shown() + "'.",
                    Hints.nearest(value.shown(), Charset.availableCharsets().keySet()));
        }
    }
}
