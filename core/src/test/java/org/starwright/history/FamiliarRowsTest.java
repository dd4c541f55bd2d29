package org.starwright.history;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.GenerationMode;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.ShrinkingMode;
import org.junit.jupiter.api.Test;
import org.starwright.report.ObjectReport;
import org.starwright.report.RunReport;

/** Nightly extracts that change little give the same warehouse whether or not their familiar rows are left out. */
class FamiliarRowsTest {
    private static final int MEMBERS = 60;
    private static final String HEADER = "id,name,boss,team,land,born,stamp,gone,noise";
    private static final List<String> TIMINGS = List.of("drop: [noise, stamp]", "drop: [noise], changed_at: stamp");
    private static final List<String> DELETES = List.of("missing", "keep", "{ when: gone }");
    private static final List<String> EXTRAS = List.of(
            "fixed: [born]",
            "where: \"team <> 3\"",
            "rules: [{ check: \"name <> 'N1'\" }]",
            "rules: [{ check: hall is not null }]",
            "ignore: [case]");
    private static final String MODEL = """
            dictionaries:
              land: { master: { file: lands.csv } }
            tables:
              teams: { file: teams.csv, key: team, load: merge }
            dimensions:
              person:
                file: people.csv
                key: id
                tolerate: 100
                personal: [name]
                history: [team, hall, boss_name]
                columns:
                  boss_name: { lookup: person.name, match: { boss: id } }
                  hall: { lookup: teams.hall, match: { team: team } }
                  land: { translate: land, dictionary: land }
                %s
                deletes: %s
                %s
            """;

    @Provide
    Arbitrary<Integer> seeds() {
        return Trial.seeds(6);
    }

    @Property(generation = GenerationMode.EXHAUSTIVE, shrinking = ShrinkingMode.OFF)
    void leavingThemOutChangesNothing(@ForAll("seeds") int seed) {
        List<String> whole = nights(seed, false);
        assertThat(nights(seed, true)).isEqualTo(whole);
    }

    @Test
    void aFamiliarRowIsNotComparedAgainAndAnErasedOneKeepsNoDigest() {
        String model = "dimensions: { person: { file: people.csv, key: id, personal: [name], deletes: missing, columns:"
                + " { boss_name: { lookup: person.name, match: { boss: id } } } } }";
        try (Trial trial = new Trial(new Random(1), model, "dim_person")) {
            Trial.takeFilesForLarge(true);
            trial.write("people.csv", "id,name,boss", List.of("1,Ann,", "2,Bob,1", "3,Cy,1"));
            trial.run(1);
            trial.write("people.csv", "id,name,boss", List.of("1,Anne,", "2,Bob,1", "3,Cy,1"));
            ObjectReport report = trial.run(3).objects().get(0);
            assertThat(List.of(report.rows().loaded(), report.rows().unchanged(), report.updated()))
                    .containsExactly(1L, 2L, 3L);

            trial.project().erase("person", List.of("2"));
            String digested =
                    "SELECT id FROM dim_person JOIN _starwright.\"person:kept\" USING (person_key) WHERE _digest IS NOT NULL";
            assertThat(trial.query(digested)).containsExactlyInAnyOrder("1", "3");
            trial.write("people.csv", "id,name,boss", List.of("1,Anne,", "2,Bobby,3", "3,Cy,1"));
            trial.project().run();
            assertThat(trial.query(digested)).containsExactlyInAnyOrder("1", "3");
        }
    }

    @Test
    void anErasedCellLeavesNoDigestWhereItWasOnlyTested() {
        String model = """
                dimensions:
                  person: { file: people.csv, key: id, personal: [name] }
                  real: { file: people.csv, key: id, keep: [id, team], where: "name <> 'test'" }
                """;
        try (Trial trial = new Trial(new Random(1), model, "dim_real")) {
            trial.write("people.csv", "id,name,team", List.of("1,Ann,x", "2,Bob,y"));
            trial.run(1);
            trial.project().erase("person", List.of("1"));

            assertThat(trial.query("SELECT real_key FROM _starwright.\"real:kept\" WHERE _digest IS NOT NULL"))
                    .containsExactly("2");
        }
    }

    private static String model(int seed, Random random) {
        return MODEL.formatted(
                TIMINGS.get(seed % 2).replace(", changed", "\n    changed"),
                DELETES.get(seed / 2 % 3),
                EXTRAS.get(random.nextInt(EXTRAS.size())));
    }

    /** What each night leaves. */
    private static List<String> nights(int seed, boolean leavingOut) {
        Random random = new Random(new SplittableRandom(seed).nextLong());
        List<String> seen = new ArrayList<>();
        try (Trial trial = new Trial(new Random(seed), model(seed, random), "dim_person")) {
            Trial.takeFilesForLarge(leavingOut);
            List<String> people = new ArrayList<>(IntStream.range(0, MEMBERS)
                    .mapToObj(id -> person(id, 0, random))
                    .toList());
            boolean dayFirst = true;
            for (int now = 1; now <= 13; now += 2) {
                if (now == 1 || random.nextInt(4) == 0) {
                    trial.write("teams.csv", "team,hall", teams(random));
                }
                if (now == 1 || random.nextInt(8) == 0) {
                    trial.write("lands.csv", "code,name", List.of("A,L0", "B,L" + random.nextInt(1, 3)));
                }
                if (now > 1 && random.nextInt(8) == 0) {
                    trial.write("starwright.yaml", model(seed, random).replace("ignore: [case]", "previous: [team]"));
                }
                dayFirst ^= random.nextInt(8) == 0;
                List<String> extract = extract(people, now, dayFirst, random);
                if (now == 1 || random.nextInt(5) > 0) {
                    trial.write("people.csv", HEADER, extract);
                }
                seen.addAll(outcome(trial.run(now), trial));
            }
        }
        return seen;
    }

    private static List<String> teams(Random random) {
        return IntStream.range(0, 4)
                .mapToObj(team -> Trial.line(team, random.nextInt(8) == 0 ? null : "H" + random.nextInt(2)))
                .toList();
    }

    private static String person(int id, int day, Random random) {
        return Trial.line(
                "P" + id,
                "N" + random.nextInt(20),
                "P" + random.nextInt(5),
                random.nextInt(4),
                "L" + random.nextInt(3),
                "0%s/0%s/2000".formatted(random.nextInt(1, 10), random.nextInt(1, 10)),
                Trial.day(day),
                day > 0 && random.nextInt(5) == 0);
    }

    /** Changes a few people, and sends most, with now and then a row that repeats, conflicts, is older or is bad. */
    private static List<String> extract(List<String> people, int now, boolean dayFirst, Random random) {
        for (int change = random.nextInt(4); change > 0; change--) {
            int id = random.nextInt(random.nextBoolean() ? 5 : MEMBERS);
            people.set(id, person(id, random.nextInt(3) == 0 ? 0 : now - 1, random));
        }
        List<String> rows = new ArrayList<>(people);
        rows.removeIf(row -> random.nextInt(40) == 0);
        for (int extra = random.nextInt(3); extra > 0; extra--) {
            int id = random.nextInt(MEMBERS);
            rows.add(
                    switch (random.nextInt(5)) {
                        case 0 -> people.get(id);
                        case 1 -> people.get(id).replace(",N", ", N");
                        case 2 -> people.get(id).replace(",N", ",M");
                        case 3 -> person(id, -2 * random.nextInt(1, 3), random);
                        default -> people.get(id).replace("/2000", "/never");
                    });
        }
        if (random.nextInt(4) == 0) {
            Collections.shuffle(rows, random);
        }
        // Only this row tells the order of day and month.
        rows.add(Trial.line("Q", "N", null, 0, "L0", dayFirst ? "25/01/2000" : "01/25/2000", Trial.day(0), false));
        return rows.stream().map(row -> row + "," + random.nextInt()).toList();
    }

    private static List<String> outcome(RunReport report, Trial trial) {
        List<String> outcome = new ArrayList<>();
        for (ObjectReport object : report.objects()) {
            ObjectReport.RowCounts rows = object.rows();
            outcome.add(Trial.line(
                    object.name(),
                    object.inserted(),
                    object.updated(),
                    object.deleted(),
                    rows.loaded() + rows.unchanged(),
                    rows.filtered(),
                    rows.repeated(),
                    rows.rejected()));
        }
        outcome.addAll(trial.query("SELECT * FROM dim_person ORDER BY ALL"));
        outcome.addAll(trial.query("SELECT line, column_name, value, reason FROM audit.rejects ORDER BY ALL"));
        return outcome;
    }
}
