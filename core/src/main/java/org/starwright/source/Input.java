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
 * @param verbatim whether it is compared with text, so that only a type which spells each value as the source does will do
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
        boolean verbatim,
        Position position,
        Supplier<Optional<Lexicon>> lexicon) {

    private static final Supplier<Optional<Lexicon>> NO_LEXICON =
            (Supplier<Optional<Lexicon>> & Serializable) Optional::empty;

    public Input(
            String name,
            String source,
            @Nullable SqlType type,
            @Nullable String format,
            boolean trim,
            boolean round,
            Position position) {
        this(name, source, type, format, trim, round, false, position, NO_LEXICON);
    }

    /** The same as a plain value, which can be sent to workers. */
    public Input withoutLexicon() {
        return new Input(name, source, type, format, trim, round, verbatim, position, NO_LEXICON);
    }
}
