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
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.starwright.api.BusyException;
import org.starwright.api.Courtesy;
import org.starwright.api.Stage;
import org.starwright.engine.Engine;
import org.starwright.engine.RowSink;
import org.starwright.report.Grid;
import org.starwright.report.QueryLimits;

class GivingWayTest extends HttpTestBase {
    private static final String ENDLESS = "SELECT sum(hash(range)) AS n FROM range(1000000000000000)";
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
            Process nightly = NightlyRun.start(folder.toString(), "wait");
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

    /** A second connection stands in for a function that the engine cannot interrupt. */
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
