package org.starwright.history;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.GenerationMode;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.ShrinkingMode;
import org.starwright.history.ReferenceFact.Line;
import org.starwright.report.ObjectReport;

/** Random corrections, deletions and appends of facts, compared with the reference after each run. */
class FactHistoryTest {
    private static final String HEADER = "order_id,line,amount,stamp,gone";
    private static final List<String> DELETES =
            List.of("keep", "{ when: gone }", "{ missing_within: order_id }", "missing");

    @Provide
    Arbitrary<Integer> keyedSeeds() {
        return Trial.seeds(7);
    }

    @Provide
    Arbitrary<Integer> appendSeeds() {
        return Trial.seeds(1);
    }

    @Property(generation = GenerationMode.EXHAUSTIVE, shrinking = ShrinkingMode.OFF)
    void keyedFactsEqualTheReference(@ForAll("keyedSeeds") int seed) {
        Random random = new Random(new SplittableRandom(seed).nextLong());
        String deletes = DELETES.get(seed % 7 / 2);
        boolean dated = seed % 7 % 2 == 1;
        boolean wholeOrders = deletes.contains("within");
        String model = """
                facts:
                  lines: { file: "part*.csv", key: [order_id, line], deletes: %s%s }
                """.formatted(deletes, dated ? ", changed_at: stamp" : "");
        ReferenceFact reference = new ReferenceFact(dated, wholeOrders);
        List<List<Line>> files = new ArrayList<>();
        Map<String, String> keys = new HashMap<>();
        List<Integer> times = new ArrayList<>(IntStream.range(0, 200).boxed().toList());
        Collections.shuffle(times, random);
        try (Trial trial = new Trial(random, model, "fact_lines")) {
            for (int day = 0; day < 5; day++) {
                int before = reference.lines().size();
                int first = random.nextInt(3) == 0 ? random.nextInt(files.size() + 1) : files.size();
                for (int rank = first, end = first + 1 + random.nextInt(2); rank < end; rank++) {
                    List<Line> file = file(random, times, deletes.contains("when"));
                    if (rank == files.size()) {
                        files.add(file);
                    }
                    files.set(rank, file);
                    reference.load(file, rank);
                    trial.write("part" + (rank + 8) + ".csv", HEADER, text(file));
                }
                if (deletes.equals("missing")) {
                    reference = new ReferenceFact(false, false);
                    for (int rank = 0; rank < files.size(); rank++) {
                        reference.load(files.get(rank), rank);
                    }
                }
                ObjectReport report = trial.run(day).object("lines");
                assertThat(trial.query("SELECT order_id, line, amount, stamp, false FROM fact_lines"))
                        .as(trial.story("the facts"))
                        .containsExactlyInAnyOrderElementsOf(text(reference.lines()));
                assertThat(report.inserted() - report.deleted())
                        .as(trial.story("the growth"))
                        .isEqualTo(reference.lines().size() - before);
                keys = checkKeys(keys, trial);
            }
        }
    }

    private static Map<String, String> checkKeys(Map<String, String> before, Trial trial) {
        Map<String, String> keys = trial.query("SELECT order_id || '/' || line, lines_key FROM fact_lines").stream()
                .map(row -> row.split(",", -1))
                .collect(Collectors.toMap(cells -> cells[0], cells -> cells[1]));
        assertThat(keys.values()).as(trial.story("the row numbers")).doesNotHaveDuplicates();
        keys.forEach((line, key) ->
                assertThat(key).as(trial.story("the row number of " + line)).isEqualTo(before.getOrDefault(line, key)));
        return keys;
    }

    /** Some orders, each with some of its lines and a time that no other has. */
    private static List<Line> file(Random random, List<Integer> times, boolean withDeletions) {
        List<Line> lines = new ArrayList<>();
        for (int order : random.ints(8, 1, 10).distinct().toArray()) {
            int time = times.remove(times.size() - 1);
            for (int line : random.ints(3, 1, 4).distinct().toArray()) {
                lines.add(new Line(order, line, random.nextInt(3), time, withDeletions && random.nextInt(3) == 0));
            }
        }
        Collections.shuffle(lines, random);
        return lines;
    }

    private static List<String> text(List<Line> lines) {
        return lines.stream()
                .map(line -> Trial.line(line.order(), line.line(), line.amount(), Trial.day(line.time()), line.gone()))
                .toList();
    }

    @Property(generation = GenerationMode.EXHAUSTIVE, shrinking = ShrinkingMode.OFF)
    void appendingTakesEachRowOfEachFileOnce(@ForAll("appendSeeds") int seed) {
        Random random = new Random(new SplittableRandom(seed).nextLong());
        List<List<String>> files = new ArrayList<>();
        String model = """
                facts:
                  clicks: { file: "part*.csv", load: append, on_change: replace }
                """;
        try (Trial trial = new Trial(random, model, "fact_clicks")) {
            for (int day = 0; day < 8; day++) {
                int number = random.nextInt(files.size() + 1);
                if (number == files.size()) {
                    files.add(new ArrayList<>());
                }
                List<String> file = files.get(number);
                if (!file.isEmpty() && random.nextInt(4) == 0) {
                    trial.write("part-copy" + day + ".csv", "page,hits", file);
                } else {
                    if (random.nextInt(3) == 0) {
                        file.clear();
                    }
                    file.add("day" + day + ",1");
                    random.ints(3, 0, 2).forEach(hits -> file.add("home," + hits));
                    trial.write("part" + number + ".csv", "page,hits", file);
                }
                trial.run(day);
                assertThat(trial.query("SELECT page, hits FROM fact_clicks"))
                        .as(trial.story("the facts"))
                        .containsExactlyInAnyOrderElementsOf(
                                files.stream().flatMap(List::stream).toList());
            }
        }
    }
}
