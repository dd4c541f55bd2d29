package org.starwright.studio;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.starwright.api.BusyException;
import org.starwright.api.Courtesy;
import org.starwright.api.Explorer;
import org.starwright.api.ProjectOptions;
import org.starwright.api.Stage;
import org.starwright.engine.Engine;
import org.starwright.engine.RowSink;
import org.starwright.load.RunOptions;
import org.starwright.report.Grid;
import org.starwright.report.QueryLimits;
import org.starwright.report.Question;
import org.starwright.report.RunListener;

class GivingWayTest extends HttpTestBase {
    private static final String ENDLESS = "SELECT sum(hash(range)) AS n FROM range(1000000000000000)";
    private static final String UNINTERRUPTIBLE = "SELECT levenshtein(repeat('a', 2000000), repeat('b', 2000000))";
    private static final String TRANSLATE = "/api/dictionaries/country/translate?value=";

    @Test
    void aRunGetsTheWarehouseUnderSteadyLoad() throws Exception {
        run();
        write("spellings.csv", "value,code,system\nUSA,US,\nAtlantis,GB,\n");
        AtomicBoolean ended = new AtomicBoolean();
        Set<String> seen = ConcurrentHashMap.newKeySet();
        List<Thread> load = Stream.of("/", "/objects/bills/stored", "/api/dimensions/firm/members", TRANSLATE + "USA")
                .map(path -> new Thread(() -> {
                    while (!ended.get()) {
                        seen.add((path.startsWith(TRANSLATE) ? "translation " : "page ")
                                + get(path).status());
                    }
                }))
                .toList();
        CompletableFuture<Grid> query = CompletableFuture.supplyAsync(
                () -> studio.workspace().explorer().sql(ENDLESS, new QueryLimits(1, Duration.ofMinutes(1))));
        load.forEach(Thread::start);
        try {
            Process nightly = NightlyRun.start(folder.toString(), "country.translation");
            assertThat(nightly.getInputStream().read()).isEqualTo('\n');
            assertThatThrownBy(query::join).hasCauseInstanceOf(BusyException.class);
            assertThat(get("/").body()).contains("A run is under way", "bills");
            assertThat(get("/objects/bills/stored").status()).isEqualTo(503);
            assertThat(get("/api/status").object()).containsEntry("busy", true);
            assertThat(get(TRANSLATE + "Atlantis").status()).isEqualTo(404);
            nightly.getOutputStream().close();
            assertThat(nightly.waitFor()).isZero();
        } finally {
            ended.set(true);
            for (Thread thread : load) {
                thread.join();
            }
        }
        assertThat(seen).contains("translation 200").isSubsetOf("translation 200", "page 200", "page 503");
        assertThat(eventually(TRANSLATE + "Atlantis", answer -> answer.status() == 200)
                        .object())
                .containsEntry("code", "GB");
        assertThat(folder.resolve("warehouse.duckdb.wanted")).doesNotExist();
    }

    @Test
    void soDoesWorkThatIsBusyOutsideTheEngine() {
        run();
        List<Integer> statuses = new ArrayList<>();
        RowSink slow = row -> {
            try {
                statuses.add(NightlyRun.start(folder.toString()).onExit().join().exitValue());
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        };
        assertThatThrownBy(() -> Courtesy.extend(() -> project().preview("bills", Stage.VALID, 1, slow)))
                .isInstanceOf(BusyException.class);
        assertThat(statuses).containsExactly(0);
        assertThat(get("/objects/bills/stored").status()).isEqualTo(200);
    }

    /** A second connection stands in for a function in the model's own SQL that the engine cannot interrupt. */
    @Test
    void aRunWaitsOutWorkThatCannotBeStopped() {
        run();
        Process nightly = studio.workspace().explorer().read(engine -> {
            Engine holding = engine.aside();
            try (holding) {
                Process started = NightlyRun.start(folder.toString());
                while (started.isAlive() && !Files.exists(folder.resolve("warehouse.duckdb.wanted"))) {
                    Thread.sleep(10);
                }
                Thread.sleep(NightlyRun.PATIENCE.plusSeconds(1).toMillis());
                return started;
            } catch (IOException | InterruptedException e) {
                throw new AssertionError(e);
            }
        });
        assertThat(nightly.onExit().join().exitValue()).isZero();
    }

    @Test
    void aFunctionThatTheEngineCannotInterruptHoldsUpNeitherARunNorItsLimit() throws Exception {
        run();
        Explorer explorer = studio.workspace().explorer();
        assertThatThrownBy(() -> explorer.sql(UNINTERRUPTIBLE, new QueryLimits(1, Duration.ofSeconds(1))))
                .hasMessageContaining("time limit");
        Question question = new Question(
                "bills",
                List.of(),
                List.of("amount"),
                List.of("levenshtein(repeat(firm.name, 300000), repeat(firm.city, 300000)) > 0"),
                List.of(),
                List.of(),
                null);
        CompletableFuture<Grid> query =
                CompletableFuture.supplyAsync(() -> explorer.query(question, new QueryLimits(1, Duration.ofHours(1))));

        assertThat(NightlyRun.start(folder.toString()).waitFor()).isZero();
        assertThatThrownBy(query::join).hasCauseInstanceOf(BusyException.class);
        assertThat(sql("SELECT count(*) * 111 FROM bills").body()).contains("444");
    }

    @Test
    void aStudioThatStartsDuringARunHasTheCommittedDictionaries() throws Exception {
        run();
        studio.close();
        write("spellings.csv", "value,code,system\nAtlantis,GB,\n");
        write("bills2.csv", "bill,billed,firm_id,payer,amount\n6,2024-11-01,F1,zoe,1.00\n");
        Process nightly = NightlyRun.start(folder.toString(), "bills");
        try {
            assertThat(nightly.getInputStream().read()).isEqualTo('\n');
            studio = Studio.start(folder, ProjectOptions.DEFAULT, 0, null);

            assertThat(eventually(TRANSLATE + "usa", answer -> answer.status() != 503)
                            .object())
                    .containsEntry("code", "US")
                    .containsEntry("is_active", true);
            assertThat(get(TRANSLATE + "Atlantis").status()).isEqualTo(404);
            assertThat(send(authorized("/").header("Accept", "text/html")).body())
                    .contains("<h1>A run is under way");
        } finally {
            nightly.getOutputStream().close();
        }
        assertThat(nightly.waitFor()).isZero();
        assertThat(eventually(TRANSLATE + "Atlantis", answer -> answer.status() == 200)
                        .object())
                .containsEntry("code", "GB");
        assertThat(folder.toFile().list())
                .filteredOn(name -> name.contains("warehouse"))
                .containsExactly("warehouse.duckdb");
    }

    @Test
    void pagesAndPreviewsGoOnBesideARehearsal() {
        run();
        write("bills2.csv", "bill,billed,firm_id,payer,amount\n6,2024-11-01,F1,zoe,1.00\n");
        List<Answer> answers = new ArrayList<>();
        RunListener browsing = new RunListener() {
            @Override
            public void step(String object, String action, int done, int total) {
                if (object.equals("bills") && action.equals("store")) {
                    answers.add(get("/objects/bills/stored"));
                    answers.add(fragment("/objects/bills/valid"));
                }
            }
        };
        Courtesy.extend(() -> project().plan(RunOptions.DEFAULT, browsing));
        assertThat(answers.get(0).body()).contains("bob").doesNotContain("zoe");
        assertThat(answers.get(1).body()).contains("zoe");
    }

    @Test
    void ofTwoPreviewsThatWriteTheSameTableOneTriesAgain() throws Exception {
        run();
        write("spellings.csv", "value,code,system\nAtlantis,GB,\n");
        List<CompletableFuture<Answer>> rivals = new ArrayList<>();
        Courtesy.extend(() -> project().preview("firm", Stage.VALID, 1, row -> {
            rivals.add(CompletableFuture.supplyAsync(() -> fragment("/objects/firm/valid")));
            LockSupport.parkNanos(Duration.ofSeconds(1).toNanos());
        }));
        assertThat(rivals.get(0).join().body()).contains("Reno").doesNotContain("Atlantis");
    }

    @Test
    void aPlanGivesWayToo() throws Exception {
        run();
        write("starwright.yaml", Shop.MODEL + "tables:\n  endless: { sql: '" + ENDLESS + "' }\n");
        String plan = post("/api/runs", "{\"action\": \"plan\", \"objects\": [\"endless\"]}")
                .header("Location");
        eventually(plan, answer -> answer.object().get("step") != null);
        write("starwright.yaml", Shop.MODEL);
        assertThat(NightlyRun.start(folder.toString()).waitFor()).isZero();
        assertThat(get(plan).body()).contains("failed", "It gave way");
    }
}
