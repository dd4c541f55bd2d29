package org.starwright.load;

import java.util.Collection;
import java.util.List;
import java.util.Optional;
import org.starwright.row.RunContext;
import org.starwright.source.SourceFile;

/** One attempt at a {@link Preview}. */
final class Showing {
    private final Preview request;
    private final boolean hasty;
    private boolean cutShort;
    private boolean viewed;
    private boolean declined;

    Showing(Preview request, boolean hasty) {
        this.request = request;
        this.hasty = hasty;
    }

    Preview request() {
        return request;
    }

    /** What is read of an object's files in place of them all, if anything. */
    Optional<Head> head(String object, Collection<SourceFile> files) {
        Optional<Head> head = hasty && request.object().equals(object) ? Head.of(files) : Optional.empty();
        cutShort |= head.isPresent();
        return head;
    }

    void show(RunContext context, String relation, List<String> columns, List<String> order) {
        if (cutShort && !request.raw()) {
            context.warn(
                    request.object()
                            + ": only the first rows of its files were read. A run reads them all, and so may settle other types, keep a later row of the same key, or find more in a lookup among these rows. A preview of more than 1,000 rows reads them all too.");
        }
        viewed = true;
        declined = !request.viewer().view(context.engine(), new Preview.Rows(relation, columns, order, cutShort));
    }

    /** Whether the head did not do, or raised a doubt that further rows may settle, such as the order of day and month. */
    boolean needsWholeSource() {
        return cutShort && (declined || !viewed);
    }
}
