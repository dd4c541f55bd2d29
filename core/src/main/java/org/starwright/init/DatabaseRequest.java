package org.starwright.init;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The tables of a database that are to be modelled.
 *
 * @param passwordVariable the environment variable that holds the password
 * @param schema null for the connection's own
 * @param tables empty for all
 */
public record DatabaseRequest(
        String url,
        @Nullable String user,
        @Nullable String passwordVariable,
        @Nullable String schema,
        List<String> tables) {}
