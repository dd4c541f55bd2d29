package org.starwright.engine.duckdb;

import com.fasterxml.jackson.jr.ob.JSON;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.starwright.engine.Engine;
import org.starwright.engine.EngineException;
import org.starwright.sql.Sql;

/**
 * Tells whether a stranger's SELECT could read more than the tables that it names. Turning off external access is not
 * enough: the warehouse's own file stays readable, and some functions run SQL that they are given as text.
 */
public final class DuckDbReach {
    private static final Set<String> HARMLESS_TABLE_FUNCTIONS =
            Set.of("range", "generate_series", "unnest", "json_each", "json_tree");

    private static final Pattern REACHING_FUNCTIONS = Pattern.compile(
            "json_serialize_plan|current_setting|getvariable|getenv|write_log|sleep_ms|pg_.*|get_block_size|format_type");

    private DuckDbReach() {}

    /** The first thing in a SELECT that reaches further, if there is one. */
    public static Optional<String> beyondTables(Engine engine, String query) {
        try {
            return find(JSON.std.anyFrom(engine.row("SELECT json_serialize_sql(%s)".formatted(Sql.literal(query)))
                    .text(0)));
        } catch (IOException e) {
            throw new EngineException("It is nested too deeply.", query, e);
        }
    }

    private static Optional<String> find(@Nullable Object tree) {
        if (tree instanceof Map<?, ?> node) {
            return offence(node).or(() -> find(new ArrayList<Object>(node.values())));
        }
        if (tree instanceof List<?> items) {
            for (Object item : items) {
                Optional<String> found = find(item);
                if (found.isPresent()) {
                    return found;
                }
            }
        }
        return Optional.empty();
    }

    private static Optional<String> offence(Map<?, ?> node) {
        Object type = node.get("type");
        if ("TABLE_FUNCTION".equals(type)) {
            return Optional.of(node.get("function") instanceof Map<?, ?> call ? function(call) : "")
                    .filter(name -> !HARMLESS_TABLE_FUNCTIONS.contains(name))
                    .map(name -> name + "()");
        }
        if ("SHOW_REF".equals(type) && node.get("query") == null) {
            return Optional.of("SHOW");
        }
        if ("BASE_TABLE".equals(type) && node.get("catalog_name") instanceof String catalog && !catalog.isEmpty()) {
            return Optional.of("the catalog " + catalog);
        }
        return Optional.of(function(node))
                .filter(REACHING_FUNCTIONS.asMatchPredicate())
                .map(name -> name + "()");
    }

    private static String function(Map<?, ?> node) {
        return Objects.toString(node.get("function_name"), "").toLowerCase(Locale.ROOT);
    }
}
