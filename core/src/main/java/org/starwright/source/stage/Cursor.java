package org.starwright.source.stage;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.starwright.source.RawRow;
import org.starwright.source.part.Pass;
import org.starwright.source.part.Records;

/** Finds staged rows, and those that could not be parsed, in the stretches of their parts. It only moves forwards. */
final class Cursor implements AutoCloseable {
    private final String object;
    private final List<Track> tracks;
    private int index;
    private @Nullable Records row;
    private @Nullable RawRow found;
    private long place;
    private long unparsed;

    /**
     * A leg, and where its rows are among the staged ones.
     *
     * @param partOffset the staged rows of earlier parts
     * @param before the rows of its part's earlier legs, and {@code unparsedBefore} their unparsed ones
     */
    record Track(Pass.Leg leg, long partOffset, long before, long rows, long unparsedBefore, long unparsed) {
        /** The number of its last staged row. */
        long end() {
            return partOffset + before + rows;
        }

        boolean has(long number) {
            return number > end() - rows && number <= end();
        }

        long bytes() {
            return Math.max(
                    0,
                    Math.min(leg.stretch().to(), leg.part().bytes())
                            - leg.stretch().from());
        }
    }

    /** A row that could not be parsed, with the reason and its place among its part's such rows, from 1. */
    record Flawed(RawRow row, String reason, long place) {}

    Cursor(String object, List<Track> tracks) {
        this.object = object;
        this.tracks = tracks;
    }

    private Records moveTo(int track) {
        Records open = row;
        if (open == null || track != index) {
            close();
            index = track;
            place = tracks.get(track).before();
            unparsed = 0;
            found = null;
            open = tracks.get(track).leg().open();
            row = open;
        }
        return open;
    }

    private void advance(Records rows) {
        if (!rows.next()) {
            throw StagedRows.changedMeanwhile(object, tracks.get(index).leg().part());
        }
    }

    /** The staged row with this number, which one of the tracks has. */
    RawRow staged(long number) {
        int track = index;
        while (tracks.get(track).end() < number) {
            track++;
        }
        Records rows = moveTo(track);
        Pass.Leg leg = tracks.get(track).leg();
        long wanted = number - tracks.get(track).partOffset();
        if (found == null || place < wanted) {
            while (place < wanted) {
                place += rows.skip(wanted - place - 1);
                advance(rows);
                place += rows.problem() == null ? 1 : 0;
            }
            found = new RawRow(
                    leg.index(), place, rows.position(), RawRow.cells(leg.part().columns(), rows::cell), rows.text());
        }
        return found;
    }

    /** The track's next row that could not be parsed, if it has one more. */
    Optional<Flawed> flawed(int track) {
        Records rows = moveTo(track);
        Track own = tracks.get(track);
        while (unparsed < own.unparsed()) {
            rows.skip(Long.MAX_VALUE);
            advance(rows);
            String problem = rows.problem();
            if (problem != null) {
                return Optional.of(new Flawed(
                        new RawRow(own.leg().index(), 0, rows.position(), Map.of(), rows.text()),
                        problem,
                        own.unparsedBefore() + ++unparsed));
            }
        }
        return Optional.empty();
    }

    @Override
    public void close() {
        if (row != null) {
            row.close();
            row = null;
        }
    }
}
