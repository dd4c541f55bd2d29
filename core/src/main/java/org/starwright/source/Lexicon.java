package org.starwright.source;

/**
 * The texts that an input is expected to hold, each with a number. A large file's rows are staged with the number in place
 * of the text, which is smaller, and spares the engine a search for each row.
 *
 * @param relation has {@code text} and a unique {@code number} above 0, and keeps these rows for as long as they are staged
 * @param size about how many there are
 */
public record Lexicon(String relation, long size) {
    /** The staged column with an input's numbers. The input's own column is null wherever this is not. */
    public static String numberOf(String input) {
        return "_number_" + input;
    }
}
