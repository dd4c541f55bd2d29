package org.starwright.load;

import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.starwright.source.Part;
import org.starwright.source.SourceFile;
import org.starwright.source.part.FirstRows;

/** The first rows of a large source, which stand for it in a preview. Files are taken in their order, without a gap. */
final class Head {
    private static final long LEAST_SOURCE_BYTES = 8 << 20;
    private static final long MOST_BYTES_WHOLE = 1 << 18;
    private static final int ROWS_OF_CUT_FILE = 2 * Preview.MOST_ROWS_FROM_HEAD;

    private final Map<SourceFile, Integer> cut = new HashMap<>();

    private Head(Collection<SourceFile> files) {
        long bytes = 0;
        for (SourceFile file : files) {
            bytes += file.size();
            if (bytes > MOST_BYTES_WHOLE) {
                cut.put(file, cut.isEmpty() ? ROWS_OF_CUT_FILE : 0);
            }
        }
    }

    /** A small source has none, since all of it is quickly read. */
    static Optional<Head> of(Collection<SourceFile> files) {
        return files.stream().mapToLong(SourceFile::size).sum() < LEAST_SOURCE_BYTES
                ? Optional.empty()
                : Optional.of(new Head(files));
    }

    /** Cuts each of these files' parts. */
    List<Part> of(List<SourceFile> files, List<Part> parts) {
        return IntStream.range(0, parts.size())
                .mapToObj(index -> {
                    Integer rows = cut.get(files.get(index));
                    return rows == null ? parts.get(index) : FirstRows.of(parts.get(index), rows);
                })
                .toList();
    }
}
