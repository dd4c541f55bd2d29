package org.starwright.error;

import org.jspecify.annotations.Nullable;

/** A failure that the user can mend. Its message says where, what and how, and is shown with no stack trace. */
public final class StarwrightException extends RuntimeException {
    /** Where the fault lies. */
    public enum Category {
        /** The model or the request is wrong. Nothing was written. */
        MODEL,
        /** The data is bad. The warehouse is as it was. */
        DATA,
        /** The machine, a file or a server failed. */
        SYSTEM
    }

    private final Category category;
    private final @Nullable Position position;
    private final String problem;
    private final @Nullable String hint;

    private StarwrightException(
            Category category,
            @Nullable Position position,
            String problem,
            @Nullable String hint,
            @Nullable Throwable cause) {
        super((position == null ? "" : position + ": ") + problem + (hint == null ? "" : "\n" + hint), cause);
        this.category = category;
        this.position = position;
        this.problem = problem;
        this.hint = hint;
    }

    public static StarwrightException model(@Nullable Position position, String problem, @Nullable String hint) {
        return new StarwrightException(Category.MODEL, position, problem, hint, null);
    }

    public static StarwrightException data(@Nullable Position position, String problem, @Nullable String hint) {
        return new StarwrightException(Category.DATA, position, problem, hint, null);
    }

    public static StarwrightException system(String problem, @Nullable String hint, @Nullable Throwable cause) {
        return new StarwrightException(Category.SYSTEM, null, problem, hint, cause);
    }

    public Category category() {
        return category;
    }

    public @Nullable Position position() {
        return position;
    }

    public String problem() {
        return problem;
    }

    public @Nullable String hint() {
        return hint;
    }
}
