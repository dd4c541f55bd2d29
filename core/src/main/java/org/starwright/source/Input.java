package org.starwright.source;

import java.io.Serializable;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.starwright.error.Position;
import org.starwright.sql.SqlType;

/**
 * A source column that a load needs.
 *
 * @param name its name in the staged rows
 * @param source its normalized name in the source; two inputs may read one
 * @param type the declared type, or null to recognise one; {@link SqlType#ANY_DECIMAL} takes its size from the values
 * @param position where the model declares it, or else its object
 * @param lexicon asked for only where it could save time
 */
public record Input(
        String name,
        String source,
        @Nullable SqlType type,
        @Nullable String format,
        boolean trim,
        boolean round,
        Position position,
        Supplier<Optional<Lexicon>> lexicon) {
    public Input(
            String name,
            String source,
            @Nullable SqlType type,
            @Nullable String format,
            boolean trim,
            boolean round,
            Position position) {
        this(name, source, type, format, trim, round, position, (Supplier<Optional<Lexicon>> & Serializable)
                Optional::empty);
    }

    /** The same as a plain value, which can be sent to workers. */
    public Input withoutLexicon() {
        return new Input(name, source, type, format, trim, round, position);
    }
}
