package org.starwright.source.stage;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.starwright.engine.Engine;
import org.starwright.engine.Row;
import org.starwright.engine.RowTask;
import org.starwright.engine.Scratch;
import org.starwright.engine.Workers;
import org.starwright.source.Part;
import org.starwright.source.RawRow;
import org.starwright.source.Staged;
import org.starwright.source.part.Pass;
import org.starwright.source.part.RecordPart;
import org.starwright.source.part.Stretch;
import org.starwright.source.spool.Piece;
import org.starwright.source.spool.Spool;
import org.starwright.sql.Column;
import org.starwright.sql.SqlType;

/** The way back from staged rows to the parts that Java reads. Workers read just the stretches concerned. */
record FileTrail(Engine engine, String object, List<Cursor.Track> tracks) {
    private static final List<Column> TRACKS =
            List.of(new Column("track", SqlType.INTEGER), new Column("skipped", SqlType.INTEGER));

    /** A part without pieces is one that the engine has read in place. */
    static FileTrail of(Engine engine, String object, List<Part> parts, List<Long> sizes, List<Spool.Placed> pieces) {
        Map<Integer, List<Spool.Placed>> byPart = pieces.stream()
                .collect(Collectors.groupingBy(placed -> placed.leg().index()));
        List<Cursor.Track> tracks = new ArrayList<>();
        long offset = 0;
        for (int index = 0; index < parts.size(); index++) {
            if (!byPart.containsKey(index) && parts.get(index) instanceof RecordPart part) {
                tracks.add(
                        new Cursor.Track(new Pass.Leg(index, part, Stretch.WHOLE), offset, 0, sizes.get(index), 0, 0));
            }
            long rows = 0;
            long unparsed = 0;
            for (Spool.Placed placed : byPart.getOrDefault(index, List.of())) {
                Piece piece = placed.piece();
                tracks.add(new Cursor.Track(placed.leg(), offset, rows, piece.rows(), unparsed, piece.unparsed()));
                rows += piece.rows();
                unparsed += piece.unparsed();
            }
            offset += sizes.get(index);
        }
        return new FileTrail(engine, object, tracks);
    }

    private static long bytes(List<Cursor.Track> read) {
        return read.stream().mapToLong(Cursor.Track::bytes).sum();
    }

    private <T> List<T> run(List<Cursor.Track> read, List<Workers.Task<List<T>>> tasks) {
        return tasks.isEmpty()
                ? List.of()
                : engine.files().workers(bytes(read)).run(tasks).stream()
                        .flatMap(List::stream)
                        .toList();
    }

    /** Finds those of the rows that these parts have. Their numbers ascend. */
    void locate(long[] numbers, BiConsumer<Long, RawRow> sink) {
        String name = object;
        List<Long> located = new ArrayList<>();
        List<Cursor.Track> read = new ArrayList<>();
        List<Workers.Task<List<RawRow>>> tasks = new ArrayList<>();
        for (Cursor.Track track : tracks) {
            List<Long> own = LongStream.of(numbers).filter(track::has).boxed().toList();
            if (!own.isEmpty()) {
                located.addAll(own);
                read.add(track);
                tasks.add(() -> {
                    try (Cursor cursor = new Cursor(name, List.of(track))) {
                        return own.stream().map(cursor::staged).toList();
                    }
                });
            }
        }
        Iterator<Long> number = located.iterator();
        run(read, tasks).forEach(row -> sink.accept(number.next(), row));
    }

    void unparsed(long limit, BiConsumer<RawRow, String> sink) {
        String name = object;
        List<Cursor.Track> read = new ArrayList<>();
        List<Workers.Task<List<Cursor.Flawed>>> tasks = new ArrayList<>();
        long left = limit;
        for (Cursor.Track track : tracks) {
            long wanted = Math.min(left, track.unparsed());
            left -= wanted;
            if (wanted > 0) {
                read.add(track);
                tasks.add(() -> {
                    try (Cursor cursor = new Cursor(name, List.of(track))) {
                        return LongStream.range(0, wanted)
                                .mapToObj(row -> cursor.flawed(0).orElseThrow())
                                .toList();
                    }
                });
            }
        }
        run(read, tasks).forEach(flawed -> sink.accept(flawed.row(), flawed.reason()));
    }

    /** Quotes the relation's rows that meet the condition. Those that no track has are taken for stored ones. */
    List<Scratch> quote(String relation, String condition, List<Column> columns, Staged.Quoter<Row> quoter) {
        String name = object;
        List<Cursor.Track> all = tracks;
        long last = all.isEmpty() ? 0 : all.get(all.size() - 1).end();
        long rowsOfShare = last / engine.files().workers(bytes(all)).shares() + 1;
        return engine.transform(
                "SELECT CAST(floor(_row / %s) AS BIGINT) AS _share, r.* FROM %s r WHERE %s"
                        .formatted(rowsOfShare, relation, condition),
                bytes(all),
                columns,
                rows -> {
                    Cursor cursor = new Cursor(name, all);
                    return RowTask.stream(rows)
                            .map(row -> quoter.quote(
                                    row.slice(1, row.values().size()),
                                    row.number(1) <= last ? cursor.staged(row.number(1)) : null))
                            .onClose(cursor::close);
                });
    }

    List<Scratch> quoteUnparsed(List<Long> skipped, List<Column> columns, Staged.Quoter<String> quoter) {
        String name = object;
        List<Cursor.Track> read = tracks.stream()
                .filter(track -> track.unparsed() > 0
                        && track.unparsedBefore() + track.unparsed()
                                > skipped.get(track.leg().index()))
                .toList();
        if (read.isEmpty()) {
            return List.of();
        }
        Scratch listed = engine.upload(
                "tracks",
                TRACKS,
                IntStream.range(0, read.size())
                        .mapToObj(track -> new Row(List.of(
                                (long) track, skipped.get(read.get(track).leg().index()))))
                        .iterator());
        List<Scratch> quoted = engine.transform("SELECT * FROM " + listed, bytes(read), columns, rows -> {
            Cursor cursor = new Cursor(name, read);
            return flawed(cursor, rows)
                    .map(flawed -> quoter.quote(flawed.reason(), flawed.row()))
                    .onClose(cursor::close);
        });
        engine.release(listed);
        return quoted;
    }

    /** The flawed rows of the listed tracks, one at a time. A flat map would hold all of a track's. */
    private static Stream<Cursor.Flawed> flawed(Cursor cursor, Iterator<Row> listed) {
        Deque<Row> left = RowTask.stream(listed).collect(Collectors.toCollection(ArrayDeque::new));
        return Stream.generate(() -> {
                    while (!left.isEmpty()) {
                        Optional<Cursor.Flawed> next =
                                cursor.flawed((int) left.getFirst().number(0));
                        if (next.isEmpty()) {
                            left.removeFirst();
                        } else if (next.get().place() > left.getFirst().number(1)) {
                            return next;
                        }
                    }
                    return Optional.<Cursor.Flawed>empty();
                })
                .takeWhile(Optional::isPresent)
                .map(Optional::orElseThrow);
    }
}
