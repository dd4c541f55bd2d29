package org.starwright.source.text;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.starwright.error.StarwrightException;
import org.starwright.source.part.FileRequest;

/**
 * Where a JSON file has its rows.
 *
 * @param holder the key of the array of rows, for {@link Kind#WRAPPED}
 */
record JsonShape(Kind kind, String holder) {
    static final JsonFactory JSON = JsonFactory.builder()
            .enable(
                    JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS,
                    JsonReadFeature.ALLOW_TRAILING_COMMA,
                    JsonReadFeature.ALLOW_JAVA_COMMENTS)
            .build();

    enum Kind {
        /** One object on each line, so that a flaw costs one row. */
        LINES,
        /** Objects, or arrays of them, one after another. */
        VALUES,
        WRAPPED
    }

    static JsonParser parser(InputStream bytes) throws IOException {
        return JSON.createParser(new InputStreamReader(bytes, StandardCharsets.UTF_8.newDecoder()));
    }

    static JsonShape of(FileRequest request) {
        if (!request.extension().equals("json")) {
            return new JsonShape(isDocument(request) ? Kind.VALUES : Kind.LINES, "");
        }
        try (JsonParser parser = parser(TextInput.open(request).bytes())) {
            if (parser.nextToken() != JsonToken.START_OBJECT) {
                return new JsonShape(Kind.VALUES, "");
            }
            int firstLine = parser.currentLocation().getLineNr();
            List<String> holders = new ArrayList<>();
            List<String> empty = new ArrayList<>();
            while (parser.nextToken() == JsonToken.FIELD_NAME) {
                String key = parser.currentName();
                if (parser.nextToken() == JsonToken.START_ARRAY) {
                    JsonToken first = parser.nextToken();
                    if (first == JsonToken.START_OBJECT || first == JsonToken.END_ARRAY) {
                        (first == JsonToken.END_ARRAY ? empty : holders).add(key);
                    }
                    while (parser.currentToken() != JsonToken.END_ARRAY) {
                        parser.skipChildren().nextToken();
                    }
                } else {
                    parser.skipChildren();
                }
            }
            int lastLine = parser.currentLocation().getLineNr();
            if (goesOn(parser)) {
                boolean lines =
                        firstLine == lastLine && parser.currentLocation().getLineNr() > lastLine;
                return new JsonShape(lines ? Kind.LINES : Kind.VALUES, "");
            }
            if (holders.size() > 1) {
                throw request.refusal(
                        0,
                        "the file holds several arrays of rows: " + String.join(", ", holders) + ".",
                        "Save each in a file of its own.");
            }
            return Stream.concat(holders.stream(), empty.stream())
                    .findFirst()
                    .map(holder -> new JsonShape(Kind.WRAPPED, holder))
                    .orElse(new JsonShape(Kind.VALUES, ""));
        } catch (IOException e) {
            throw failure(request, e);
        }
    }

    /** Whether a file that is named as JSON Lines starts with an array of objects, or with an object of several lines. */
    private static boolean isDocument(FileRequest request) {
        try (JsonParser parser = parser(TextInput.open(request).bytes())) {
            if (parser.nextToken() == JsonToken.START_ARRAY) {
                return parser.nextToken() == JsonToken.START_OBJECT;
            }
            int firstLine = parser.currentTokenLocation().getLineNr();
            return parser.skipChildren().currentToken() == JsonToken.END_OBJECT
                    && parser.currentTokenLocation().getLineNr() > firstLine;
        } catch (IOException flawed) {
            // Reading its lines tells where.
            return false;
        }
    }

    private static boolean goesOn(JsonParser parser) throws IOException {
        try {
            return parser.nextToken() != null;
        } catch (JsonProcessingException flawed) {
            return true;
        }
    }

    static StarwrightException failure(FileRequest request, IOException cause) {
        if (cause instanceof JsonProcessingException flaw) {
            return request.refusal(
                    flaw.getLocation() == null ? 0 : flaw.getLocation().getLineNr(),
                    "the file is not valid JSON: " + reason(flaw),
                    "Mend it there. In a .jsonl file, with one object a line, a flaw is only a bad row.");
        }
        return TextInput.failure(request, 0, cause);
    }

    /** The parser's words, without those about its own settings. */
    static String reason(JsonProcessingException flaw) {
        return flaw.getOriginalMessage()
                        .replaceAll(
                                "(?s) ?\\((start marker|for \\w+ starting) at .*|, from `[^`]*`|: enable `.*| \\(not recognized as one since.*",
                                "")
                + ".";
    }
}
