package org.starwright.error;

import java.util.Collection;
import org.jspecify.annotations.Nullable;

/** What was asked for by name does not exist. */
public final class MissingException extends RuntimeException {
    private final @Nullable String hint;

    public MissingException(String problem, @Nullable String hint) {
        super(problem);
        this.hint = hint;
    }

    /** For a wrong name of a kind such as {@code stored dictionary}. */
    public static MissingException of(String kind, String name, Collection<String> right) {
        return new MissingException("There is no " + kind + " named '" + name + "'.", Hints.nearest(name, right));
    }

    public @Nullable String hint() {
        return hint;
    }
}
