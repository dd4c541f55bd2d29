package org.starwright.model;

import java.nio.file.Path;
import java.util.Map;
import java.util.regex.Matcher;
import org.jspecify.annotations.Nullable;
import org.starwright.error.Position;

/**
 * How to reach a database. Its values may be secret, so it prints as its name alone.
 *
 * @param driver the JDBC driver's class, where the driver does not announce itself
 */
public record Connection(
        String name,
        String url,
        @Nullable String user,
        @Nullable String password,
        @Nullable String driver,
        Map<String, String> properties,
        Position position) {
    /** A SQLite file is relative to the project, like every other path. */
    public static String anchored(String url, Path project) {
        return url.replaceFirst(
                "^(jdbc:sqlite:(?:file:)?+)(?![/:]|[A-Za-z]:|$)", "$1" + Matcher.quoteReplacement(project + "/"));
    }

    @Override
    public String toString() {
        return name;
    }
}
