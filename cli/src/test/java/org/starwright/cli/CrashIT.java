package org.starwright.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Real processes that are killed, run out of disk, or start together. {@code scripts/endurance} tries many more points. */
class CrashIT {
    private static final long SEED = Long.getLong("seed", 1);

    /** Both are for each kind of command. */
    private static final int KILLS = Integer.getInteger("crash.kills", 2);

    private static final int FULL_DISKS = Integer.getInteger("crash.disks", 1);

    /** Runs a command on a copy of its folder that has $1 kB to spare, and copies the outcome back. */
    private static final String ON_SMALL_DISK = """
            set -e
            spare=$1; shift
            cp -a "$PWD" ../held
            mount -t tmpfs -o size=$(($(du -sk . | cut -f1) + spare))k tmpfs "$PWD"
            (cd "$PWD"; cp -a ../held/. .; rm -r ../held)
            status=0
            (cd "$PWD"; "$@") || status=$?
            cp -a "$PWD" ../held
            umount -l "$PWD"
            find . -mindepth 1 -delete
            cp -a ../held/. .; rm -r ../held
            exit $status""";

    @TempDir
    private Path folder;

    @ParameterizedTest
    @EnumSource
    void aKilledCommandIsWhollyDoneOrNotAtAll(Mishap.Kind kind) throws IOException, SQLException {
        kill(kind, Mart.SQLITE, EnumSet.allOf(Trace.Phase.class));
    }

    @ParameterizedTest
    @EnumSource
    void soIsASyncToPostgresql(Mishap.Kind kind) throws IOException, SQLException {
        try (PostgresqlMart mart = new PostgresqlMart()) {
            kill(kind, mart, EnumSet.of(Trace.Phase.TARGET));
        }
    }

    private void kill(Mishap.Kind kind, Mart mart, Set<Trace.Phase> during) throws IOException, SQLException {
        Mishap mishap = new Mishap(kind, SEED, folder, mart);
        Trace trace = new Trace(mishap.prepare());
        assertThat(trace.phases()).containsAll(EnumSet.range(Trace.Phase.WORK, Trace.Phase.EXPORTS));
        List<Trace.Phase> phases =
                trace.phases().stream().filter(during::contains).toList();
        Random random = random(kind);
        int first = random.nextInt(phases.size());
        Map<String, Integer> tally = new TreeMap<>();
        for (int kills = 0, missed = 0; kills < KILLS; ) {
            Trace.Point point = trace.choose(phases.get((first + kills) % phases.size()), random);
            if (Trace.kill(mishap.prepare(), point)) {
                kills++;
                assertThatCode(() -> tally.merge(
                                point.phase()
                                        + (mishap.hasSynced() ? " synced" : "")
                                        + (mishap.verifyAndCarryOn() ? " after" : " before"),
                                1,
                                Integer::sum))
                        .as("seed %s, killed at %s", SEED, point)
                        .doesNotThrowAnyException();
            } else {
                assertThat(++missed).as("kills that came too late").isLessThan(10 + KILLS);
            }
        }
        System.out.println(kind + " killed, with " + mart.url().split(":", -1)[1] + ": " + tally);
    }

    @ParameterizedTest
    @EnumSource
    void aFullDiskLosesNothing(Mishap.Kind kind) throws IOException, SQLException {
        assumeTrue(Installation.hasNamespaces(), "A small disk takes Linux's user namespaces.");
        Mishap mishap = new Mishap(kind, SEED, folder, Mart.SQLITE);
        Random random = random(kind);
        Map<String, Integer> tally = new TreeMap<>();
        for (int disk = 0; disk < FULL_DISKS; disk++) {
            // After no room at all, any order of magnitude from one page to what the command needs.
            long spare = disk == 0 ? 0 : Math.round(4 * Math.pow(2, 12 * random.nextDouble()));
            Outcome outcome = onSmallDisk(mishap.prepare(), spare);
            assertThatCode(() -> {
                        if (outcome.status() == 0) {
                            mishap.verifyDone();
                        } else {
                            assertThat(outcome.status()).isOne();
                            assertThat(outcome.said()).containsPattern("disk is full|No space left");
                        }
                        boolean committed = mishap.verifyAndCarryOn();
                        assertThat(committed && outcome.said().contains("Nothing was changed"))
                                .isFalse();
                        tally.merge("status " + outcome.status() + (committed ? " after" : " before"), 1, Integer::sum);
                    })
                    .as("seed %s, %s kB to spare: %s", SEED, spare, outcome.said())
                    .doesNotThrowAnyException();
        }
        assertThat(tally.keySet()).anyMatch(outcome -> outcome.startsWith("status 1"));
        System.out.println(kind + " on a full disk: " + tally);
    }

    @Test
    void aDiskThatFillsWhileTheEngineSpillsLosesNothing() throws IOException {
        assumeTrue(Installation.hasNamespaces(), "A small disk takes Linux's user namespaces.");
        Sandbox project = new Sandbox(folder.resolve("project")).write("starwright.yaml", """
                variables: { rows: 10 }
                tables:
                  codes: { sql: "select range as id, repeat(md5(range::text), 20) as code from range(${rows})", key: id }
                """);
        project.ok("run");
        List<String> files = Holdings.names(project.folder());
        ProcessBuilder large = Installation.starwright(project.folder(), "run", "--set", "rows=400000");
        large.environment().put("STARWRIGHT_MEMORY", "150MB");

        Outcome outcome = onSmallDisk(large, 4_000);

        assertThat(outcome.status()).isOne();
        assertThat(outcome.said())
                .contains("disk is full", "Nothing was changed")
                .containsPattern("failed to offload|duckdb\\.tmp");
        assertThat(project.rows("select count(*) from codes")).containsExactly("10");
        project.ok("run", "--set", "rows=20");
        assertThat(project.rows("select count(*) from codes")).containsExactly("20");
        assertThat(Holdings.names(project.folder())).isEqualTo(files);
    }

    private static Random random(Mishap.Kind kind) {
        return new Random(SEED * 7919 + kind.name().hashCode());
    }

    private static Outcome onSmallDisk(ProcessBuilder process, long spareKilobytes) throws IOException {
        process.command().addAll(0, List.of("unshare", "-rm", "sh", "-c", ON_SMALL_DISK, "sh", "" + spareKilobytes));
        return Installation.finish(process.start());
    }

    @ParameterizedTest
    @EnumSource(names = {"FIRST_RUN", "RUN"})
    void ofRunsStartedTogetherOnlyOneWrites(Mishap.Kind kind) throws IOException, SQLException {
        Mishap mishap = new Mishap(kind, SEED, folder, Mart.SQLITE);
        for (int race = 0; race < Integer.getInteger("crash.races", 1); race++) {
            ProcessBuilder command = mishap.prepare();
            List<String> said = new ArrayList<>();
            for (Process process : List.of(command.start(), command.start())) {
                Outcome outcome = Installation.finish(process);
                assertThat(outcome.status() == 0 || outcome.said().contains("in use by another process"))
                        .as(outcome.said())
                        .isTrue();
                said.add(outcome.said());
            }
            assertThat(said).filteredOn(text -> text.contains("inserted")).hasSize(1);
            mishap.verifyDone();
        }
    }
}
