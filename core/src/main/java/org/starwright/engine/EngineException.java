package org.starwright.engine;

import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A statement that the engine refused. Callers that know the user's fault behind it reword it. */
public final class EngineException extends RuntimeException {
    private final String sql;

    public EngineException(String message, String sql, @Nullable Throwable cause) {
        super(message, cause);
        this.sql = sql;
    }

    public String sql() {
        return sql;
    }

    /** The engine's message without its echo of the SQL. */
    public String reason() {
        return String.valueOf(getMessage()).split("\n+LINE \\d+:", 2)[0].strip();
    }

    /** Whether the statement was refused as written, and did not fail on the data or the machine. */
    public boolean blamesTheSql() {
        return Stream.of("Parser Error", "Binder Error", "Catalog Error").anyMatch(reason()::contains);
    }

    /** Whether it failed on a value that a cast or a function could not take. */
    public boolean blamesAValue() {
        return Stream.of("Conversion Error", "Invalid Input Error", "Out of Range Error")
                .anyMatch(reason()::contains);
    }

    public boolean isOutOfMemory() {
        return reason().contains("Out of Memory Error") && !reason().contains("max_temp_directory_size");
    }
}
