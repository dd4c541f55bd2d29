package org.starwright.history;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.starwright.history.ReferenceDimension.SourceRow;
import org.starwright.history.ReferenceDimension.Values;

/** Makes random loads for a dimension, and tells the reference of those that stand. */
final class DimensionFeed {
    static final int MEMBERS = 14;

    enum Timing {
        UNDATED,
        CHANGED_AT,
        SNAPSHOT_AT
    }

    enum Deletes {
        KEEP,
        MISSING,
        WHEN
    }

    /** Rows have even days and runs odd ones. */
    record Load(int now, Map<String, List<SourceRow>> files) {}

    private final Random random;
    private final Timing timing;
    private final Deletes deletes;
    private final List<Load> loads = new ArrayList<>();

    DimensionFeed(Random random, Timing timing, Deletes deletes) {
        this.random = random;
        this.timing = timing;
        this.deletes = deletes;
    }

    String options() {
        return switch (timing) {
                    case UNDATED -> "drop: [stamp], ";
                    case CHANGED_AT -> "changed_at: stamp, ";
                    case SNAPSHOT_AT -> "snapshot_at: stamp, ";
                }
                + switch (deletes) {
                    case KEEP -> "deletes: keep";
                    case MISSING -> "deletes: missing";
                    case WHEN -> "deletes: { when: gone }";
                };
    }

    boolean deletes() {
        return deletes != Deletes.KEEP;
    }

    Load next(int now) {
        Map<String, List<SourceRow>> files = new TreeMap<>();
        if (timing == Timing.SNAPSHOT_AT) {
            for (int count = 1 + random.nextInt(2); count > 0; count--) {
                int time = 2 * random.nextInt(6);
                files.put("shops" + time + ".csv", extract(time));
            }
        } else if (timing == Timing.UNDATED) {
            files.put("shops.csv", extract(0));
        } else {
            files.put(deletes == Deletes.MISSING ? "shops.csv" : "shops" + now + ".csv", changes(now));
        }
        return new Load(now, files);
    }

    private List<SourceRow> extract(int time) {
        List<SourceRow> rows = new ArrayList<>();
        for (int member = 0; member < MEMBERS; member++) {
            if (member == 0 || random.nextInt(4) > 0) {
                rows.add(new SourceRow("S" + member, time, member > 0 && random.nextInt(12) == 0 ? null : values()));
            }
        }
        if (random.nextInt(8) == 0) {
            rows.add(new SourceRow(null, time, values()));
        }
        return shuffledWithRepeats(rows);
    }

    /** A member's latest row comes again alone, and so does every row of a whole extract. */
    private List<SourceRow> changes(int now) {
        ReferenceDimension reference = reference();
        List<SourceRow> rows = new ArrayList<>();
        for (int number = 0; number < MEMBERS; number++) {
            String member = "S" + number;
            int latest = reference.latestDated(member);
            if (number > 0 && random.nextInt(4) == 0) {
                continue;
            }
            if (latest >= 0 && random.nextInt(3) == 0) {
                rows.add(resent(member, latest));
            } else if (deletes == Deletes.MISSING) {
                int earliest = Math.max(0, latest / 2 + 1);
                rows.add(new SourceRow(member, 2 * random.nextInt(earliest, now / 2 + 1), values()));
            } else {
                random.ints(1 + random.nextInt(3), 0, now / 2 + 1)
                        .map(half -> 2 * half)
                        .filter(time -> time != latest)
                        .distinct()
                        .forEach(time -> rows.add(resent(member, time)));
            }
        }
        return shuffledWithRepeats(rows);
    }

    /** As it was last sent, if it was, or else with other values. */
    private SourceRow resent(String member, int time) {
        SourceRow fresh = new SourceRow(member, time, values());
        return loads.stream()
                .flatMap(load -> load.files().values().stream())
                .flatMap(List::stream)
                .filter(row -> member.equals(row.member()) && row.time() == time)
                .reduce((earlier, later) -> later)
                .filter(row -> random.nextBoolean())
                .orElse(fresh);
    }

    private List<SourceRow> shuffledWithRepeats(List<SourceRow> rows) {
        rows.addAll(rows.stream().filter(row -> random.nextInt(10) == 0).toList());
        Collections.shuffle(rows, random);
        return rows;
    }

    private Values values() {
        boolean gone = deletes == Deletes.WHEN && random.nextInt(4) == 0;
        int zone = random.nextInt(7);
        return new Values(
                zone == 0 ? null : zone < 5 ? "north" : "south",
                random.nextInt(6) == 0 ? 2 : 1,
                random.nextInt(5) == 0 ? null : "L" + random.nextInt(2),
                "O" + random.nextInt(2),
                gone);
    }

    void write(Load load, Trial trial) {
        load.files()
                .forEach((file, rows) -> trial.write(
                        file,
                        "id,stamp,zone,size,label,origin,gone",
                        rows.stream().map(DimensionFeed::line).toList()));
    }

    private static String line(SourceRow row) {
        Values values = row.values();
        return Trial.line(row.member(), Trial.day(row.time())) + ","
                + (values == null
                        ? "north,big,L0,O0,false"
                        : Trial.line(values.zone(), values.size(), values.label(), values.origin(), values.gone()));
    }

    void keep(Load load) {
        loads.add(load);
    }

    ReferenceDimension reference() {
        ReferenceDimension reference = new ReferenceDimension(deletes == Deletes.MISSING);
        for (Load load : loads) {
            for (List<SourceRow> rows : load.files().values()) {
                switch (timing) {
                    case UNDATED -> reference.undated(rows, load.now());
                    case CHANGED_AT -> reference.changes(rows, load.now());
                    case SNAPSHOT_AT -> reference.extract(rows, rows.get(0).time());
                }
            }
        }
        return reference;
    }
}
