package org.starwright.report;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A shared dimension or a model as {@code describe} shows it.
 *
 * @param summary one sentence
 * @param annotations empty in a list of all
 */
public record SemanticDescription(String name, String kind, String summary, List<Entry> annotations) {
    /** An annotation or a hierarchy, summed up in one sentence. */
    public record Entry(
            String action, String name, @Nullable String field, String summary) {}
}
