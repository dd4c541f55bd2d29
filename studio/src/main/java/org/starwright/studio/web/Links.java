package org.starwright.studio.web;

import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;
import org.starwright.error.Position;
import org.starwright.sql.Values;

/** Builds addresses in which names and values stay text. */
public final class Links {
    private Links() {}

    public static String encode(String text) {
        return URLEncoder.encode(text, StandardCharsets.UTF_8).replace("+", "%20");
    }

    /** A path with a query of names and values in turn. A null or empty value is left out. */
    public static String to(String path, @Nullable Object... namesAndValues) {
        StringJoiner query = new StringJoiner("&", path.contains("?") ? "&" : "?", "").setEmptyValue("");
        for (int i = 0; i < namesAndValues.length; i += 2) {
            String value = Values.text(namesAndValues[i + 1]);
            if (!value.isEmpty()) {
                query.add(encode(String.valueOf(namesAndValues[i])) + "=" + encode(value));
            }
        }
        return path + query;
    }

    /** Runs list an enumeration's own source apart, but it has no page of its own. */
    public static String object(String name) {
        return "/objects/" + encode(name.replaceFirst("\\.numbers$", ""));
    }

    public static String lineage(String object, String column) {
        return to(object(object) + "/lineage", "column", column);
    }

    public static String editor(Position position) {
        return to("/editor", "file", position.file(), "line", position.line());
    }
}
