package org.starwright.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.starwright.engine.Engine;
import org.starwright.engine.TableName;
import org.starwright.error.StarwrightException;
import org.starwright.state.Journal;
import org.starwright.state.TableWriter;

class TransactionsTest {
    private static final String FIRST =
            "CREATE TABLE a AS SELECT 1 AS k; CREATE TABLE b AS SELECT 1 AS k; CREATE TABLE replaced AS SELECT 1 AS k; CREATE TABLE dropped AS SELECT 1 AS k";
    private static final String SECOND =
            "INSERT INTO a VALUES (2); DELETE FROM b; CREATE OR REPLACE TABLE replaced AS SELECT 'x' AS k; DROP TABLE dropped; CREATE TABLE made AS SELECT 2 AS k";
    private static final Map<String, List<String>> BEFORE =
            Map.of("a", List.of("1"), "b", List.of("1"), "replaced", List.of("1"), "dropped", List.of("1"));
    private static final Map<String, List<String>> AFTER =
            Map.of("a", List.of("1", "2"), "b", List.of(), "replaced", List.of("x"), "made", List.of("2"));

    @TempDir
    Path folder;

    private static Engine open(Path project) {
        return Engines.open(project, ZoneOffset.UTC, false, "io-impl: " + DyingFiles.class.getName());
    }

    private static void execute(Path project, String sql) {
        try (Engine engine = open(project)) {
            engine.execute(sql);
        }
    }

    @Test
    void aCrashAtAnyPointIsFinishedOrRolledBackByTheNextCommand() throws IOException {
        Set<Map<String, List<String>>> outcomes = new HashSet<>();
        Set<Map<String, List<String>>> meanwhile = new HashSet<>();
        for (int writes = 0; ; writes++) {
            Path project = Files.createDirectory(folder.resolve("crash" + writes));
            execute(project, FIRST);
            boolean died = diesAfter(writes, project);
            Map<String, List<String>> cutShort = Engines.seenOutside(project);
            meanwhile.add(cutShort);
            open(project).close();
            Map<String, List<String>> settled = Engines.seenOutside(project);
            outcomes.add(settled);
            assertThat(settled).as("after %s writes", writes).isIn(BEFORE, AFTER);
            assertThat(settled.equals(AFTER) || cutShort.equals(BEFORE))
                    .as("nothing shows of a run that fails")
                    .isTrue();

            execute(project, "CREATE VIEW later AS SELECT 1 AS k");
            assertThat(Engines.seenOutside(project)).isEqualTo(settled);
            assertThat(project.resolve("warehouse/_work")).isEmptyDirectory();
            assertThat(Engines.table(project, "main/a").refs()).containsOnlyKeys("main");
            if (!died) {
                break;
            }
        }
        assertThat(outcomes).containsExactlyInAnyOrder(BEFORE, AFTER);
        assertThat(meanwhile).as("the states of crashes in mid-publication").hasSizeGreaterThan(3);
    }

    /** A dead process closes nothing. */
    private static boolean diesAfter(int writes, Path project) {
        Engine engine = open(project);
        engine.begin();
        engine.execute(SECOND);
        DyingFiles.WRITES_LEFT.set(writes);
        try {
            engine.commit();
            return false;
        } catch (DyingFiles.Death expected) {
            return true;
        } finally {
            DyingFiles.WRITES_LEFT.set(Integer.MAX_VALUE);
        }
    }

    @Test
    void aRunOnItsBranchShowsNothingAndLeavesNoFile() throws IOException {
        execute(folder, FIRST);
        List<Path> files = Engines.files(folder, ".parquet");
        try (Engine engine = open(folder)) {
            engine.begin();
            engine.execute("INSERT INTO a SELECT * FROM range(30000); CREATE TABLE made AS SELECT * FROM a");
            assertThat(engine.count("made")).isEqualTo(30_001);
            assertThat(Engines.table(folder, "main/a").refs()).hasSize(2);
            assertThat(Engines.seenOutside(folder)).isEqualTo(BEFORE);
        }
        assertThat(Engines.table(folder, "main/a").refs()).containsOnlyKeys("main");
        assertThat(Engines.files(folder, ".parquet")).containsExactlyInAnyOrderElementsOf(files);
    }

    @Test
    void ofTwoRunsAtOnceOneCommits() throws Exception {
        execute(folder, "CREATE TABLE a (k BIGINT); CREATE TABLE b (k BIGINT)");
        ExecutorService threads = Executors.newFixedThreadPool(2);
        List<String> winners = new ArrayList<>();
        try {
            for (int round = 1; round <= 4; round++) {
                CyclicBarrier together = new CyclicBarrier(2);
                List<Callable<String>> runs = new ArrayList<>();
                for (String value : List.of(round + "1", round + "2")) {
                    Engine engine = open(folder);
                    runs.add(() -> committed(engine, value, together));
                }
                List<String> committed = new ArrayList<>();
                for (Future<String> run : threads.invokeAll(runs)) {
                    committed.add(run.get());
                }
                committed.removeIf(String::isEmpty);
                assertThat(committed).hasSize(1);
                winners.addAll(committed);
                assertThat(Engines.seenOutside(folder)).isEqualTo(Map.of("a", winners, "b", winners));
            }
        } finally {
            threads.shutdown();
        }
    }

    private static String committed(Engine engine, String value, CyclicBarrier together) throws Exception {
        try (engine) {
            engine.begin();
            engine.execute("INSERT INTO a VALUES (%1$s); INSERT INTO b VALUES (%1$s)".formatted(value));
            together.await();
            engine.commit();
            return value;
        } catch (StarwrightException overtaken) {
            assertThat(overtaken).hasMessageContaining("Another command has committed");
            return "";
        }
    }

    @Test
    void aReaderNeverMixesTwoCommits() {
        execute(folder, FIRST);
        try (Engine reader = open(folder)) {
            assertThat(reader.count("a")).isOne();
            execute(folder, SECOND);
            assertThat(reader.count("a")).isOne();
            assertThatThrownBy(() -> reader.count("b")).hasMessageContaining("Another command has committed");
        }
    }

    @Test
    void snapshotsExpireWithTheUndoWindow() throws IOException {
        execute(folder, "CREATE TABLE busy AS SELECT 0 AS k; CREATE TABLE quiet AS SELECT 0 AS k");
        execute(folder, "INSERT INTO quiet VALUES (1)");
        try (Engine engine = open(folder)) {
            for (int run = 1; run <= Journal.UNDO_WINDOW + 2; run++) {
                assertThat(Engines.table(folder, "main/quiet").snapshots()).hasSize(run <= Journal.UNDO_WINDOW ? 2 : 1);
                engine.execute("INSERT INTO busy VALUES (" + run + ")");
            }
        }
        assertThat(Engines.table(folder, "main/busy").snapshots()).hasSize(Journal.UNDO_WINDOW + 1);
        assertThat(Engines.files(folder, ".parquet")).hasSize(Journal.UNDO_WINDOW + 2);
    }

    @Test
    void aDeletionRewritesOnlyTheFileConcerned() throws IOException {
        try (Engine engine = open(folder)) {
            engine.execute("CREATE TABLE fact AS SELECT range AS fact_key FROM range(0, 60000, 1, 6)");
            engine.execute(
                    TableWriter.deletion(TableName.of("fact"), List.of("fact_key"), "(SELECT 12345 AS fact_key)"));
            assertThat(engine.count("fact")).isEqualTo(59_999);
        }
        assertThat(Engines.table(folder, "main/fact").currentSnapshot().summary())
                .containsEntry("total-data-files", "6")
                .containsEntry("deleted-data-files", "1");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void factsArePartitionedByTheRangeOfTheirKeys(boolean allOnCluster) {
        try (Engine engine = Engines.open(folder, ZoneOffset.UTC, allOnCluster, "")) {
            engine.execute("CREATE TABLE fact AS SELECT 1 AS former_key, 2 AS v");
            engine.execute(
                    "CREATE OR REPLACE TABLE fact AS SELECT * FROM (VALUES (1), (2), (100000000), (250000000)) v(fact_key)");
            engine.execute(TableWriter.deletion(TableName.of("fact"), List.of("fact_key"), "(SELECT 2 AS fact_key)"));
            assertThat(engine.count("fact")).isEqualTo(3);
        }
        assertThat(Engines.table(folder, "main/fact").newScan().planFiles())
                .map(task -> task.partition().get(0, Long.class))
                .containsExactlyInAnyOrder(0L, 100_000_000L, 200_000_000L);
    }

    @Test
    void anotherKindOfCatalogServesToo() {
        String catalog = "type: jdbc, uri: 'jdbc:sqlite:" + folder.resolve("catalog.db") + "'";
        for (String sql : List.of(FIRST, SECOND)) {
            try (Engine engine = Engines.open(folder, ZoneOffset.UTC, false, catalog)) {
                engine.execute(sql);
            }
        }
        try (Engine engine = Engines.open(folder, ZoneOffset.UTC, false, catalog)) {
            assertThat(engine.tables()).map(TableName::name).containsExactlyInAnyOrderElementsOf(AFTER.keySet());
            assertThat(engine.row("SELECT sum(a.k), max(replaced.k) FROM a, replaced")
                            .values())
                    .containsExactly(3L, "x");
        }
    }
}
