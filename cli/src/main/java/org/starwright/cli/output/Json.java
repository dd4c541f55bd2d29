package org.starwright.cli.output;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.StreamWriteFeature;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.starwright.sql.Values;

/** Writes flat JSON objects. A number keeps every digit, and what JSON has no type for is text. */
final class Json {
    private final JsonGenerator generator;

    Json(Writer writer) {
        try {
            generator = JsonFactory.builder()
                    .disable(StreamWriteFeature.FLUSH_PASSED_TO_STREAM)
                    .build()
                    .createGenerator(writer)
                    .setRootValueSeparator(null);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    void object(List<String> names, List<? extends @Nullable Object> values) throws IOException {
        generator.writeStartObject();
        for (int index = 0; index < names.size(); index++) {
            generator.writeFieldName(names.get(index));
            value(values.get(index));
        }
        generator.writeEndObject();
        generator.flush();
    }

    private void value(@Nullable Object value) throws IOException {
        if (value == null) {
            generator.writeNull();
        } else if (value instanceof Boolean flag) {
            generator.writeBoolean(flag);
        } else if (value instanceof Number && !(value instanceof Double number && !Double.isFinite(number))) {
            generator.writeNumber(Values.text(value));
        } else {
            generator.writeString(Values.text(value));
        }
    }
}
