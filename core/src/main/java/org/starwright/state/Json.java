package org.starwright.state;

import com.fasterxml.jackson.jr.ob.JSON;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;
import org.starwright.error.StarwrightException;

/** The form in which the private schema holds its documents. */
public final class Json {
    private Json() {}

    public static String write(Object value) {
        try {
            return JSON.std.asString(value);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static Map<String, String> readTexts(String text) {
        try {
            return JSON.std.mapOfFrom(String.class, text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static <T> T read(Class<T> type, String text) {
        try {
            return JSON.std.beanFrom(type, text);
        } catch (IOException e) {
            throw StarwrightException.system(
                    "The warehouse's private state is damaged: " + e.getMessage(),
                    "Restore the warehouse from a backup.",
                    e);
        }
    }
}
