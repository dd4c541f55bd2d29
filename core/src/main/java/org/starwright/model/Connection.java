package org.starwright.model;

import java.util.Map;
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
    @Override
    public String toString() {
        return name;
    }
}
