package org.starwright.source;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.starwright.engine.Threads;
import org.starwright.model.ReadOptions;
import org.starwright.source.part.Pass;
import org.starwright.source.part.RecordPart;
import org.starwright.source.part.Records;

class PassTest {
    private static final List<String> SCRAPS = List.of(
            "x",
            "é",
            "12",
            ",",
            ",",
            "\"",
            "\"\"",
            "\"a\nb\"",
            "\"1,2\n3,4\"",
            " ",
            "\n",
            "\n",
            "\r\n",
            "\r",
            "7,8\n",
            "{\"a\":1}\n");

    @TempDir
    Path folder;

    private static List<String> rows(Records rows) {
        List<String> found = new ArrayList<>();
        while (rows.next()) {
            found.add(rows.position() + " " + rows.text() + " " + rows.problem());
        }
        return found;
    }

    private static long count(Records rows) {
        long count = 0;
        while (rows.next()) {
            count += 1 + rows.skip(Long.MAX_VALUE);
        }
        return count;
    }

    @ParameterizedTest
    @ValueSource(strings = {"csv", "jsonl"})
    void anyNumberOfWorkersFindWhatOneReaderDoes(String extension) {
        Random random = new Random(11);
        try (Reading reading = new Reading(folder)) {
            reading.options = new ReadOptions(',', null, null, null, null, List.of(), false);
            for (int trial = 0; trial < 150; trial++) {
                SortedMap<Integer, RecordPart> parts = new TreeMap<>();
                List<String> expected = new ArrayList<>();
                for (int index = 0; index < 3; index++) {
                    String text = (random.nextBoolean() ? "\ufeff" : "") + "first,second\n1,2\n"
                            + random.ints(random.nextInt(120), 0, SCRAPS.size())
                                    .mapToObj(SCRAPS::get)
                                    .collect(Collectors.joining());
                    RecordPart part = (RecordPart) reading.file(index + "." + extension, text);
                    parts.put(index, part);
                    try (Records rows = part.open()) {
                        expected.addAll(rows(rows));
                    }
                }
                List<String> found = new ArrayList<>();
                long counted = 0;
                Pass<List<Long>> pass = new Pass<>(
                        new Threads(1 + random.nextInt(60)), route -> route.read((leg, rows) -> count(rows)));
                for (Pass.Result<List<Long>> share : pass.over(parts)) {
                    counted += share.value().stream().mapToLong(Long::longValue).sum();
                    for (Pass.Leg leg : share.legs()) {
                        try (Records rows = leg.open()) {
                            found.addAll(rows(rows));
                        }
                    }
                }
                assertThat(found).as("trial %s", trial).isEqualTo(expected);
                assertThat(counted).as("trial %s", trial).isEqualTo(expected.size());
            }
        }
    }
}
