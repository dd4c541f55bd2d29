package org.starwright.source.part;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.starwright.engine.Cluster;

/**
 * Rejected rows of earlier runs, as text in files that any worker can read. They keep their own positions, settle
 * nothing for other rows, and never stop a load.
 *
 * @param spans in order. They are shared out whole, by where they would start if they lay in one file.
 */
public record RecalledPart(String label, List<String> columns, Cluster.Depot depot, List<Span> spans)
        implements RecordPart {
    /**
     * Neighbouring rows in a file.
     *
     * @param group the index of their part among those that were recalled together
     * @param origins the files that they were rejected from, or two of those
     */
    record Span(
            int group,
            long from,
            long bytes,
            long rows,
            Set<String> columns,
            Set<String> origins,
            Cluster.Deposit file) {}

    public boolean comesFromSeveralFiles() {
        return spans.stream()
                        .flatMap(span -> span.origins().stream())
                        .distinct()
                        .count()
                > 1;
    }

    @Override
    public boolean isSparse() {
        return true;
    }

    @Override
    public Traits traits(int column) {
        return new Traits(Traits.Quoting.NONE, null, false, true);
    }

    @Override
    public long bytes() {
        return spans.stream().mapToLong(Span::bytes).sum();
    }

    @Override
    public boolean isDivisible() {
        return spans.size() > 1;
    }

    @Override
    public Records open() {
        return open(Stretch.WHOLE);
    }

    @Override
    public Records open(Stretch stretch) {
        List<Span> own = new ArrayList<>();
        long start = 0;
        long end = 0;
        for (Span span : spans) {
            if (end < stretch.from()) {
                start += span.bytes();
            } else if (end < stretch.to()) {
                own.add(span);
            } else {
                break;
            }
            end += span.bytes();
        }
        return new RecalledRecords(this, own.iterator(), new Stretch.Extent(start, end, 0));
    }
}
