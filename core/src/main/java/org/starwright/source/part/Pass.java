package org.starwright.source.part;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.starwright.engine.Workers;
import org.starwright.error.StarwrightException;

/**
 * One reading of some parts, shared among workers, which gives the rows that a single reader would find. A share starts at
 * a line. That is no row's start if it lies within quotes, which the share before shows by ending elsewhere, and then it
 * is read again from there.
 */
public final class Pass<T> {
    private final Workers workers;
    private final Reader<T> reader;

    /** A stretch of the part that has this index. */
    public record Leg(int index, RecordPart part, Stretch stretch) {
        public Records open() {
            return part.open(stretch);
        }

        private Leg starting(long from, long linesBefore) {
            return new Leg(index, part, new Stretch(from, stretch.to(), linesBefore));
        }
    }

    /** Neighbouring legs, which one worker reads. */
    public static final class Route {
        private final List<Leg> legs;
        private final List<Stretch.Extent> extents = new ArrayList<>();

        private Route(List<Leg> legs) {
            this.legs = legs;
        }

        /** What the function makes of each leg's rows, which it must read to their end. */
        public <R> List<R> read(BiFunction<Leg, Records, R> reading) {
            List<R> results = new ArrayList<>();
            for (Leg leg : legs) {
                try (Records rows = leg.open()) {
                    results.add(reading.apply(leg, rows));
                    extents.add(rows.extent());
                }
            }
            return results;
        }
    }

    /** Reads a route, as a {@link Workers.Task}. The lines' numbers that it sees may count from a leg's own start. */
    public interface Reader<T> extends Serializable {
        T read(Route route);
    }

    /** What came of a share, whose legs now give each line its true number. */
    public record Result<T>(List<Leg> legs, T value) {}

    private record Attempt<T>(
            List<Stretch.Extent> extents,
            @Nullable T value,
            @Nullable StarwrightException failure) {
        Stretch.Extent last() {
            return extents.get(extents.size() - 1);
        }
    }

    public Pass(Workers workers, Reader<T> reader) {
        this.workers = workers;
        this.reader = reader;
    }

    public static long bytes(Collection<? extends RecordPart> parts) {
        return parts.stream().mapToLong(RecordPart::bytes).sum();
    }

    /** Reads the parts, which are given by their indexes, and returns the shares' results in order. */
    public List<Result<T>> over(SortedMap<Integer, ? extends RecordPart> parts) {
        List<List<Leg>> shares = cut(parts, bytes(parts.values()) / workers.shares() + 1);
        List<Attempt<T>> attempts =
                new ArrayList<>(workers.run(shares.stream().map(this::task).toList()));
        List<Result<T>> results = new ArrayList<>();
        long lines = 0;
        for (int share = 0; share < shares.size(); share++) {
            List<Leg> legs = shares.get(share);
            if (!legs.get(0).stretch().isFirst()) {
                if (isAstray(attempts, share)) {
                    readAgain(shares, attempts, share);
                }
                legs = starting(legs, attempts.get(share - 1).last().end(), lines);
                if (attempts.get(share).failure() != null) {
                    // The message needs the line's true number.
                    attempts.set(share, workers.run(task(legs)));
                }
            }
            Attempt<T> attempt = attempts.get(share);
            if (attempt.failure() != null) {
                throw attempt.failure();
            }
            lines = legs.get(legs.size() - 1).stretch().linesBefore()
                    + attempt.last().lines();
            results.add(new Result<>(legs, Objects.requireNonNull(attempt.value())));
        }
        return results;
    }

    /** The legs in order, in runs of about that size. */
    private static List<List<Leg>> cut(SortedMap<Integer, ? extends RecordPart> parts, long shareBytes) {
        SortedMap<Long, List<Leg>> shares = new TreeMap<>();
        long before = 0;
        for (Map.Entry<Integer, ? extends RecordPart> entry : parts.entrySet()) {
            RecordPart part = entry.getValue();
            long firstCut = shareBytes - before % shareBytes;
            long from = 0;
            for (long to = firstCut < part.bytes() && part.isDivisible() ? firstCut : part.bytes();
                    ;
                    to += shareBytes) {
                boolean isLast = to >= part.bytes();
                shares.computeIfAbsent(
                                (before + (from + Math.min(to, part.bytes())) / 2) / shareBytes,
                                share -> new ArrayList<>())
                        .add(new Leg(entry.getKey(), part, new Stretch(from, isLast ? Long.MAX_VALUE : to, 0)));
                if (isLast) {
                    break;
                }
                from = to;
            }
            before += part.bytes();
        }
        return List.copyOf(shares.values());
    }

    private Workers.Task<Attempt<T>> task(List<Leg> legs) {
        Reader<T> sent = reader;
        return () -> {
            Route route = new Route(legs);
            try {
                return new Attempt<>(route.extents, sent.read(route), null);
            } catch (StarwrightException failure) {
                return new Attempt<>(List.of(), null, failure);
            }
        };
    }

    private static List<Leg> starting(List<Leg> legs, long from, long linesBefore) {
        return Stream.concat(
                        Stream.of(legs.get(0).starting(from, linesBefore)),
                        legs.stream().skip(1))
                .toList();
    }

    private boolean isAstray(List<Attempt<T>> attempts, int share) {
        Attempt<T> earlier = attempts.get(share - 1);
        Attempt<T> own = attempts.get(share);
        return earlier.failure() == null
                && own.failure() == null
                && own.extents().get(0).start() != earlier.last().end();
    }

    /** Later shares are mended with this one, since one that starts astray nearly always ends where it should. */
    private void readAgain(List<List<Leg>> shares, List<Attempt<T>> attempts, int first) {
        List<Integer> astray = IntStream.range(first, shares.size())
                .filter(share -> !shares.get(share).get(0).stretch().isFirst() && isAstray(attempts, share))
                .boxed()
                .toList();
        List<Attempt<T>> again = workers.run(astray.stream()
                .map(share -> task(starting(
                        shares.get(share), attempts.get(share - 1).last().end(), 0)))
                .toList());
        for (int index = 0; index < astray.size(); index++) {
            attempts.set(astray.get(index), again.get(index));
        }
    }
}
