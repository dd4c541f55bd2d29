package org.starwright.source.text;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.io.JsonStringEncoder;
import java.io.IOException;
import java.io.StringWriter;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.starwright.error.Position;
import org.starwright.source.part.Block;
import org.starwright.source.part.FileRequest;
import org.starwright.source.part.Records;
import org.starwright.source.part.Stretch;

/** The objects of a JSON file. Numbers keep the digits that were written, and nested values become JSON text. */
final class JsonRecords implements Records {
    enum Kind {
        STRING,
        INTEGER,
        FRACTION,
        NULL,
        OTHER
    }

    record Value(String text, Kind kind) {}

    /** A sign tells an exponent from a code such as {@code 1E5}. */
    private static final Pattern UNSIGNED_EXPONENT = Pattern.compile("(?<=[eE])(?=\\d)");

    private final FileRequest request;
    private final JsonShape shape;
    private final List<String> keys;
    private final RecordScanner lines;
    private final Map<String, Value> values = new LinkedHashMap<>();
    private final PlainObjects plain;
    private final boolean[] allColumns;
    private @Nullable JsonParser whole;
    private @Nullable String problem;
    private @Nullable String text;
    private long line;

    JsonRecords(FileRequest request, JsonShape shape, List<String> keys, Stretch stretch) {
        this.request = request;
        this.shape = shape;
        this.keys = keys;
        this.lines = RecordScanner.of(request, stretch, ',', 1);
        this.plain = new PlainObjects(keys);
        this.allColumns = new boolean[keys.size()];
        Arrays.fill(allColumns, true);
    }

    @Override
    public int takePlain(Block block, long most) {
        int taken = 0;
        for (; taken < most && !block.isFull() && skip(plain, 1) > 0; taken++) {
            block.add(plain, allColumns);
        }
        return taken;
    }

    @Override
    public long skip(long most) {
        return skip(plain, most);
    }

    /** Passes the lines that this reader takes, at most that many, and counts them. */
    long skip(PlainObjects reader, long most) {
        long skipped = 0;
        while (skipped < most && shape.kind() == JsonShape.Kind.LINES && lines.takePlain(reader)) {
            skipped++;
        }
        return skipped;
    }

    @Override
    public Stretch.Extent extent() {
        return lines.extent();
    }

    @Override
    public boolean next() {
        try {
            do {
                values.clear();
                problem = null;
                text = null;
                if (!(shape.kind() == JsonShape.Kind.LINES ? nextLine() : nextElement())) {
                    return false;
                }
            } while (problem == null && values.isEmpty());
            if (problem != null) {
                text = text();
                values.clear();
            }
            return true;
        } catch (IOException e) {
            throw JsonShape.failure(request, e);
        }
    }

    private boolean nextLine() throws IOException {
        if (!lines.nextLine()) {
            return false;
        }
        line = lines.line();
        if (!lines.isUtf8()) {
            throw TextInput.wrongEncoding(request, line);
        }
        String content = lines.text();
        text = content;
        if (lines.flaw() == RecordScanner.Flaw.TOO_LONG) {
            problem = lines.flaw().explanation;
            return true;
        }
        try (JsonParser parser = JsonShape.JSON.createParser(content)) {
            if (parser.nextToken() != null) {
                readRow(parser);
                if (parser.nextToken() != null) {
                    problem = "the line holds more than one JSON value. Give each object a line of its own.";
                }
            }
        } catch (JsonProcessingException flaw) {
            problem = "the line is not valid JSON: " + JsonShape.reason(flaw);
        }
        return true;
    }

    private boolean nextElement() throws IOException {
        JsonParser parser = whole;
        if (parser == null) {
            parser = JsonShape.parser(lines.input());
            whole = parser;
            if (shape.kind() == JsonShape.Kind.WRAPPED) {
                parser.nextToken();
                while (!shape.holder().equals(parser.nextFieldName())) {
                    if (parser.nextToken() == null) {
                        return false;
                    }
                    parser.skipChildren();
                }
                parser.nextToken();
            }
        }
        JsonToken token = parser.nextToken();
        while (shape.kind() == JsonShape.Kind.VALUES
                && (token == JsonToken.END_ARRAY
                        || (token == JsonToken.START_ARRAY
                                && parser.getParsingContext().getParent().inRoot()))) {
            token = parser.nextToken();
        }
        if (token == null || token == JsonToken.END_ARRAY) {
            return false;
        }
        line = parser.currentTokenLocation().getLineNr();
        readRow(parser);
        return true;
    }

    private void readRow(JsonParser parser) throws IOException {
        if (parser.currentToken() != JsonToken.START_OBJECT) {
            if (parser.currentToken() != JsonToken.VALUE_NULL) {
                text = json(parser);
                problem = "a row must be a JSON object, with a key for each column.";
            }
            return;
        }
        for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
            Value value = switch (parser.nextToken()) {
                case VALUE_STRING -> new Value(parser.getText(), Kind.STRING);
                case VALUE_NULL -> new Value("", Kind.NULL);
                case VALUE_NUMBER_INT -> new Value(parser.getText(), Kind.INTEGER);
                case VALUE_NUMBER_FLOAT -> new Value(signed(parser.getText()), Kind.FRACTION);
                case START_ARRAY, START_OBJECT -> new Value(json(parser), Kind.OTHER);
                default -> new Value(parser.getText(), Kind.OTHER);
            };
            if (values.put(key, value) != null) {
                problem = "the object has the key '" + key + "' twice. Remove one.";
            }
        }
    }

    private static String signed(String number) {
        return number.indexOf('e') < 0 && number.indexOf('E') < 0
                ? number
                : UNSIGNED_EXPONENT.matcher(number).replaceFirst("+");
    }

    private static String json(JsonParser parser) throws IOException {
        StringWriter written = new StringWriter();
        try (JsonGenerator generator = JsonShape.JSON.createGenerator(written)) {
            int depth = 0;
            do {
                JsonToken token = parser.currentToken();
                depth += token.isStructStart() ? 1 : token.isStructEnd() ? -1 : 0;
                if (token.isNumeric()) {
                    generator.writeNumber(parser.getText());
                } else {
                    generator.copyCurrentEvent(parser);
                }
            } while (depth > 0 && parser.nextToken() != null);
        }
        return written.toString();
    }

    Map<String, Value> values() {
        return values;
    }

    @Override
    public Position position() {
        return new Position(request.file().label(), line);
    }

    @Override
    public @Nullable String problem() {
        return problem;
    }

    @Override
    public @Nullable String cell(int column) {
        Value value = values.get(keys.get(column));
        return value == null ? null : value.text();
    }

    @Override
    public String text() {
        if (text != null) {
            return text;
        }
        return values.entrySet().stream()
                .map(entry -> quoted(entry.getKey()) + ":"
                        + switch (entry.getValue().kind()) {
                            case STRING -> quoted(entry.getValue().text());
                            case NULL -> "null";
                            case INTEGER, FRACTION, OTHER -> entry.getValue().text();
                        })
                .collect(Collectors.joining(",", "{", "}"));
    }

    private static String quoted(String text) {
        return '"' + new String(JsonStringEncoder.getInstance().quoteAsString(text)) + '"';
    }

    @Override
    public void close() {
        try {
            lines.close();
        } catch (IOException e) {
            throw request.unreadable(e);
        }
    }
}
