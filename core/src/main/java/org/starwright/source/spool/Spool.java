package org.starwright.source.spool;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.starwright.engine.FileScans;
import org.starwright.source.part.RecordPart;
import org.starwright.sql.Column;
import org.starwright.sql.SqlType;

/**
 * The rows of some parts, parsed once, cleaned, and typed where they are plainly spelt. Each core takes a share of the
 * bytes and writes a file of its own. Rows that cannot be parsed are left out.
 *
 * @param columns those that have a value in some row
 * @param counts how many values each has
 */
public record Spool(List<FileScans.Spooled> files, List<Piece> pieces, List<Column> columns, Map<String, Long> counts) {
    /** The index of a row's part, where there are several. */
    public static final String PART = SpoolFile.PART;

    private static final long LEAST_SHARE_BYTES = 1 << 20;

    /** Spools the parts, which are given by their places among those staged. */
    public static Spool of(SortedMap<Integer, RecordPart> parts, List<SpoolColumn> wanted, TemporaryFiles temporary) {
        long bytes = parts.values().stream().mapToLong(RecordPart::bytes).sum();
        long shareBytes =
                Math.max(LEAST_SHARE_BYTES, bytes / Runtime.getRuntime().availableProcessors() + 1);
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
                    .filter(cut -> Math.min(cut, part.bytes() - cut) >= LEAST_SHARE_BYTES / 2)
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
            List<List<Piece>> shares, List<SpoolColumn> wanted, boolean severalParts, TemporaryFiles temporary)
            throws IOException {
        List<SpoolFile> files = new ArrayList<>();
        boolean done = false;
        try {
            while (files.size() < shares.size()) {
                files.add(new SpoolFile(temporary.create(), wanted, severalParts));
            }
            fill(files, shares);
            Map<String, Long> counts = new HashMap<>();
            files.forEach(file -> file.counts().forEach((column, count) -> counts.merge(column, count, Long::sum)));
            List<Column> columns = filled(wanted, counts);
            for (SpoolFile file : files) {
                file.finish(Set.copyOf(Column.names(columns)));
            }
            done = true;
            return new Spool(
                    files.stream().map(SpoolFile::written).toList(),
                    shares.stream().flatMap(List::stream).toList(),
                    columns,
                    counts);
        } finally {
            for (SpoolFile file : files) {
                file.close();
                if (!done) {
                    temporary.delete(file.written().path());
                }
            }
        }
    }

    /** Every share is finished before the earliest failure is raised. */
    private static void fill(List<SpoolFile> files, List<List<Piece>> shares) throws IOException {
        List<Exception> failures = IntStream.range(0, files.size())
                .parallel()
                .mapToObj(index -> fill(files.get(index), shares.get(index)))
                .flatMap(Optional::stream)
                .toList();
        for (Exception failure : failures) {
            if (failure instanceof IOException unwritten) {
                throw unwritten;
            }
            throw (RuntimeException) failure;
        }
    }

    private static Optional<Exception> fill(SpoolFile file, List<Piece> share) {
        try {
            for (Piece piece : share) {
                piece.copyTo(file);
            }
            file.flush();
            return Optional.empty();
        } catch (IOException | RuntimeException failure) {
            return Optional.of(failure);
        }
    }

    /** A file needs a column, so that of the part stands in where no other has a value. */
    private static List<Column> filled(List<SpoolColumn> wanted, Map<String, Long> counts) {
        Column part = new Column(PART, SqlType.INTEGER);
        List<Column> columns = Stream.concat(
                        IntStream.range(0, wanted.size())
                                .boxed()
                                .flatMap(index -> Stream.of(
                                        new Column(
                                                ColumnFiller.plainName(index),
                                                NumberChunk.carrierOf(
                                                        wanted.get(index).type())),
                                        new Column(ColumnFiller.textName(index), SqlType.TEXT))),
                        Stream.of(part))
                .filter(column -> counts.getOrDefault(column.name(), 0L) > 0)
                .toList();
        return columns.isEmpty() ? List.of(part) : columns;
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
        return files.stream().mapToLong(FileScans.Spooled::rows).sum();
    }
}
