package org.starwright.source.spool;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.LongStream;
import org.starwright.source.part.RecordPart;
import org.starwright.sql.Column;

/**
 * The rows of some parts, parsed once, cleaned, and typed where they are plainly spelt. Each thread takes a share of the
 * bytes. Rows that cannot be parsed are left out.
 *
 * @param columns those that have a value in some row
 * @param counts how many values each has
 */
public record Spool(Path file, List<Piece> pieces, List<Column> columns, Map<String, Long> counts) {
    /** The index of a row's part, where there are several. */
    public static final String PART = "part";

    /** With less, a second thread only gets in the way of the first and of Java's compilers. */
    private static final long LEAST_SHARE_BYTES = 32 << 20;

    private static final long LEAST_STRETCH_BYTES = 1 << 19;

    /** Spools the parts, which are given by their places among those staged. */
    public static Spool of(
            SortedMap<Integer, RecordPart> parts, List<SpoolColumn> wanted, int threads, TemporaryFiles temporary) {
        long bytes = parts.values().stream().mapToLong(RecordPart::bytes).sum();
        long worthwhile = bytes / Long.getLong("starwright.leastShareBytes", LEAST_SHARE_BYTES);
        long shareBytes = bytes / Math.max(1, Math.min(threads, worthwhile)) + 1;
        try {
            try {
                return write(shares(parts, shareBytes, true), wanted, parts.size() > 1, temporary);
            } catch (RecordPart.Inseparable unsure) {
                return write(shares(parts, shareBytes, false), wanted, parts.size() > 1, temporary);
            }
        } catch (IOException e) {
            throw temporary.unwritable(e);
        }
    }

    /** The pieces in order, in runs of about that size. */
    private static List<List<Piece>> shares(SortedMap<Integer, RecordPart> parts, long shareBytes, boolean cutting) {
        SortedMap<Long, List<Piece>> shares = new TreeMap<>();
        long before = 0;
        for (Map.Entry<Integer, RecordPart> entry : parts.entrySet()) {
            RecordPart part = entry.getValue();
            long[] cuts = LongStream.iterate(
                            shareBytes - before % shareBytes,
                            cut -> cutting && cut < part.bytes(),
                            cut -> cut + shareBytes)
                    .filter(cut -> Math.min(cut, part.bytes() - cut) >= LEAST_STRETCH_BYTES)
                    .toArray();
            for (RecordPart.Stretch stretch : cuts.length == 0 ? List.of(part.whole()) : part.cutNear(cuts)) {
                shares.computeIfAbsent((before + stretch.bytes() / 2) / shareBytes, share -> new ArrayList<>())
                        .add(new Piece(entry.getKey(), part, stretch));
                before += stretch.bytes();
            }
        }
        return List.copyOf(shares.values());
    }

    private static Spool write(
            List<List<Piece>> pieces, List<SpoolColumn> wanted, boolean severalParts, TemporaryFiles temporary)
            throws IOException {
        Path path = temporary.create();
        try (ParquetFile file = new ParquetFile(path)) {
            List<Share> shares = pieces.stream()
                    .map(own -> new Share(file, own, wanted, severalParts))
                    .toList();
            writeAll(shares);
            Map<String, Long> counts = new HashMap<>();
            shares.forEach(share ->
                    share.chunks().forEach(chunk -> counts.merge(chunk.column().name(), chunk.written(), Long::sum)));
            List<Chunk> all = shares.get(0).chunks();
            List<Chunk> filled = all.stream()
                    .filter(chunk -> counts.getOrDefault(chunk.column().name(), 0L) > 0)
                    .toList();
            // A file needs some column.
            List<Chunk> shown = filled.isEmpty() ? all.subList(all.size() - 1, all.size()) : filled;
            file.finish(
                    shown.stream().map(Chunk::schema).toList(),
                    shares.stream().flatMap(share -> share.groups().stream()).toList());
            return new Spool(
                    path,
                    pieces.stream().flatMap(List::stream).toList(),
                    shown.stream().map(Chunk::column).toList(),
                    counts);
        } catch (IOException | RuntimeException failure) {
            temporary.delete(path);
            throw failure;
        }
    }

    /** Every share is finished before the earliest failure is raised. */
    private static void writeAll(List<Share> shares) throws IOException {
        for (Exception failure : shares.parallelStream()
                .map(Spool::failureOf)
                .flatMap(Optional::stream)
                .toList()) {
            if (failure instanceof IOException unwritten) {
                throw unwritten;
            }
            throw (RuntimeException) failure;
        }
    }

    private static Optional<Exception> failureOf(Share share) {
        try {
            share.write();
            return Optional.empty();
        } catch (IOException | RuntimeException failure) {
            return Optional.of(failure);
        }
    }

    /** The name of the column with a wanted one's plain values, if it has any. */
    public Optional<String> plain(int wanted) {
        return Optional.of(ColumnFiller.plainName(wanted)).filter(name -> counts.getOrDefault(name, 0L) > 0);
    }

    /** The same for its other values, which are text. */
    public Optional<String> text(int wanted) {
        return Optional.of(ColumnFiller.textName(wanted)).filter(name -> texts(wanted) > 0);
    }

    public long texts(int wanted) {
        return counts.getOrDefault(ColumnFiller.textName(wanted), 0L);
    }

    public long rows() {
        return pieces.stream().mapToLong(Piece::rows).sum();
    }
}
