package org.starwright.source.spool;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedMap;
import java.util.stream.IntStream;
import org.apache.parquet.format.ColumnMetaData;
import org.jspecify.annotations.Nullable;
import org.starwright.engine.Cluster;
import org.starwright.engine.FileScans;
import org.starwright.engine.Workers;
import org.starwright.source.part.Pass;
import org.starwright.source.part.RecordPart;

/**
 * The rows of some parts, parsed once, cleaned, and typed where they are plainly spelt. Each worker takes a share of the
 * bytes. Rows that cannot be parsed are left out.
 *
 * @param select gives the columns that have a value in some row
 * @param numbered whether it gives {@link Scratch#ROW} too, and is quick to read again and again
 * @param pieces in order
 * @param counts how many values each column has
 * @param found the places of the stored rows that have come again
 */
public record Spool(
        String select, boolean numbered, List<Placed> pieces, Map<String, Long> counts, BitSet found, Runnable delete) {
    /** The index of a row's part, where there are several. */
    public static final String PART = "part";

    /** A row's digest, where those are asked for. It is null, like all its values, in a row that is stored already. */
    public static final String DIGEST = "digest";

    /** Asks for digests, which only this process's threads make. */
    public record Digests(@Nullable DigestIndex stored) {}

    /** A piece, and the stretch of a part that it is. */
    public record Placed(Pass.Leg leg, Piece piece) {}

    /** What a share has written, and where. */
    private record Written<T>(List<Piece> pieces, Map<String, Long> counts, BitSet found, T place) {}

    /** Spools the parts, which are given by their places among those staged. */
    public static Spool of(
            SortedMap<Integer, RecordPart> parts,
            List<SpoolColumn> wanted,
            @Nullable Digests digests,
            FileScans files,
            TemporaryFiles temporary) {
        Workers workers = files.workers(Pass.bytes(parts.values()));
        if (workers instanceof Cluster cluster) {
            return inFileForEachShare(parts, wanted, cluster);
        }
        try {
            return inOneFile(parts, wanted, digests, workers, files, temporary);
        } catch (IOException e) {
            throw temporary.unwritable(e);
        } catch (UncheckedIOException e) {
            throw temporary.unwritable(Objects.requireNonNull(e.getCause()));
        }
    }

    private static Spool inOneFile(
            SortedMap<Integer, RecordPart> parts,
            List<SpoolColumn> wanted,
            @Nullable Digests digests,
            Workers workers,
            FileScans files,
            TemporaryFiles temporary)
            throws IOException {
        Path path = temporary.create();
        boolean several = parts.size() > 1;
        try (ParquetFile file = new ParquetFile(path)) {
            List<Pass.Result<Written<List<List<ColumnMetaData>>>>> shares = new Pass<>(workers, route -> {
                        Share share = new Share(wanted, several, digests);
                        share.write(route, file);
                        return new Written<>(share.pieces(), share.counts(), share.found(), share.groups());
                    })
                    .over(parts);
            Map<String, Long> counts = counts(shares);
            List<Chunk> shown = filled(wanted, digests, counts);
            BitSet found = new BitSet();
            shares.forEach(share -> found.or(share.value().found()));
            file.finish(
                    shown.stream().map(Chunk::schema).toList(),
                    shares.stream()
                            .flatMap(share -> share.value().place().stream())
                            .toList());
            Optional<String> numbered = files.numberedSpool(path);
            return new Spool(
                    numbered.orElseGet(() -> files.parquet(
                            List.of(path), shown.stream().map(Chunk::column).toList())),
                    numbered.isPresent(),
                    pieces(shares),
                    counts,
                    found,
                    () -> temporary.delete(path));
        } catch (IOException | RuntimeException failure) {
            temporary.delete(path);
            throw failure;
        }
    }

    private static Spool inFileForEachShare(
            SortedMap<Integer, RecordPart> parts, List<SpoolColumn> wanted, Cluster cluster) {
        Cluster.Depot depot = cluster.depot();
        boolean several = parts.size() > 1;
        List<Pass.Result<Written<Cluster.Deposit>>> shares =
                new Pass<>(cluster, route -> deposit(route, new Share(wanted, several, null), depot)).over(parts);
        Map<String, Long> counts = counts(shares);
        return new Spool(
                cluster.numbered(
                        shares.stream().map(share -> share.value().place()).toList(),
                        filled(wanted, null, counts).stream().map(Chunk::column).toList()),
                true,
                pieces(shares),
                counts,
                new BitSet(),
                () -> cluster.clear(depot));
    }

    private static Written<Cluster.Deposit> deposit(Pass.Route route, Share share, Cluster.Depot depot) {
        try {
            Cluster.Deposit deposit = depot.keep(path -> {
                try (ParquetFile file = new ParquetFile(path)) {
                    share.write(route, file);
                    file.finish(share.chunks().stream().map(Chunk::schema).toList(), share.groups());
                }
                return share.pieces().stream().mapToLong(Piece::rows).sum();
            });
            return new Written<>(share.pieces(), share.counts(), share.found(), deposit);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static <T> Map<String, Long> counts(List<Pass.Result<Written<T>>> shares) {
        Map<String, Long> counts = new HashMap<>();
        shares.forEach(share -> share.value().counts().forEach((name, count) -> counts.merge(name, count, Long::sum)));
        return counts;
    }

    private static <T> List<Placed> pieces(List<Pass.Result<Written<T>>> shares) {
        return shares.stream()
                .flatMap(share -> IntStream.range(0, share.legs().size())
                        .mapToObj(leg -> new Placed(
                                share.legs().get(leg), share.value().pieces().get(leg))))
                .toList();
    }

    /** The columns that have a value in some row, or else one that has none, since a file needs some column. */
    private static List<Chunk> filled(List<SpoolColumn> wanted, @Nullable Digests digests, Map<String, Long> counts) {
        List<Chunk> all = new Share(wanted, false, digests).chunks();
        List<Chunk> filled = all.stream()
                .filter(chunk -> counts.getOrDefault(chunk.column().name(), 0L) > 0)
                .toList();
        return filled.isEmpty() ? all.subList(all.size() - 1, all.size()) : filled;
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

    /** How many rows have a digest. */
    public long digests() {
        return counts.getOrDefault(DIGEST, 0L);
    }

    public long rows() {
        return pieces.stream().mapToLong(placed -> placed.piece().rows()).sum();
    }
}
