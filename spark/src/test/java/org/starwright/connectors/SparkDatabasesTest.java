package org.starwright.connectors;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.starwright.connectors.Server.Place;
import org.starwright.connectors.WatchedDriver.Call;

/** The executors read and fill real servers, while their tasks fail and are run again. */
class SparkDatabasesTest {
    private static final int ROWS = 3000;
    private static final String ENGINE =
            "{ spark: { master: 'local[2,2]', conf: { spark.sql.shuffle.partitions: 3, spark.starwright.smallRows: 100, spark.starwright.connections: %s } } }";
    private static final String MART =
            "tables: { items: { file: items.csv, key: id } }\ntargets: { mart: { connection: db, schema: %s%s } }";

    @TempDir
    Path folder;

    private Place place;
    private TestProject project;
    private final Set<Call> seen = ConcurrentHashMap.newKeySet();

    private void start(String server, int connections) {
        place = (server.equals("postgresql") ? PostgresqlServer.SHARED : MariadbServer.SHARED).newPlace(folder);
        project = new TestProject(folder, ENGINE.formatted(connections));
    }

    private void model(String yaml) {
        project.model("connections: { db: %s }\n%s"
                .formatted(
                        place.connection().replace(" }", ", driver: " + WatchedDriver.class.getName() + " }"), yaml));
    }

    @AfterEach
    void stopWatching() {
        WatchedDriver.watcher = call -> {};
    }

    private static String rows(int from, int to, IntFunction<String> row, String between) {
        return IntStream.rangeClosed(from, to).mapToObj(row).collect(Collectors.joining(between));
    }

    private void makeSources(String partitioning, String... partitions) {
        place.execute(
                "CREATE TABLE @orders (id INT, amount DECIMAL(40,3))" + partitioning,
                "CREATE TABLE @total (orders INT)");
        place.execute(partitions);
        place.execute(
                "INSERT INTO @orders VALUES "
                        + rows(1, ROWS, id -> "(" + id + ", " + (id == ROWS ? "1e20" : "1") + ")", ","),
                "INSERT INTO @total VALUES (" + ROWS + ")");
        model("""
                facts: { orders: { connection: db, table: %s, key: id, incremental: { by: id } } }
                tables: { total: { connection: db, table: %s } }""".formatted(place.table("orders"), place.table("total")));
    }

    /** Each task fails at its first attempt's first order, the first one after changing both tables. */
    private AtomicInteger disturbReading() {
        AtomicBoolean changed = new AtomicBoolean();
        AtomicInteger onDriver = new AtomicInteger();
        WatchedDriver.watcher = call -> {
            if (call.fetchedRowOf("orders")) {
                seen.add(call);
                onDriver.addAndGet(call.isOfTask() ? 0 : 1);
                if (call.isOfFirstAttempt()) {
                    if (!changed.getAndSet(true)) {
                        place.execute(
                                "DELETE FROM @orders WHERE id % 10 = 1",
                                "UPDATE @orders SET amount = 2 WHERE id < 500",
                                "UPDATE @total SET orders = orders * 0.9");
                    }
                    throw new IllegalStateException("lost");
                }
            }
        };
        return onDriver;
    }

    @Test
    void postgresqlIsReadInPartsOfOneSnapshot() {
        start("postgresql", 4);
        makeSources("");
        AtomicInteger onDriver = disturbReading();
        List<String> locks = new CopyOnWriteArrayList<>();
        WatchedDriver.watcher = WatchedDriver.watcher.andThen(call -> {
            if (call.sql().startsWith("SET TRANSACTION SNAPSHOT")) {
                locks.addAll(place.lines("SELECT count(*) > 0 FROM pg_locks WHERE relation = '@orders'::regclass"));
            }
        });
        project.run();
        assertThat(locks).as("the table is locked before any part is read").containsOnly("t");
        assertThat(onDriver).hasValue(0);
        assertThat(seen).hasSize(4);
        assertThat(
                        project.lines(
                                "SELECT count(*), sum(amount), count(*) FILTER (WHERE orders_key = id), (SELECT orders FROM total) FROM fact_orders"))
                .containsExactly("3000|100000000000000002999.000|3000|3000");

        place.execute("INSERT INTO @orders VALUES (3001, 7)", "CREATE INDEX ON @orders (id)", "ANALYZE @orders");
        seen.clear();
        project.run();
        assertThat(seen).as("a night's few rows are one part").hasSize(1);
        assertThat(project.lines("SELECT amount FROM fact_orders WHERE id > 3000"))
                .containsExactly("7.000");
    }

    @Test
    void soIsAPartitionedTable() {
        start("postgresql", 4);
        makeSources(
                " PARTITION BY RANGE (id)",
                "CREATE TABLE @early PARTITION OF @orders FOR VALUES FROM (1) TO (700)",
                "CREATE TABLE @late PARTITION OF @orders DEFAULT");
        disturbReading();
        project.run();
        assertThat(seen).hasSize(4);
        assertThat(project.lines("SELECT count(*), count(DISTINCT id) FROM fact_orders"))
                .containsExactly("3000|3000");
    }

    @Test
    void mariadbIsReadByOneTaskWhichStartsAgainInANewSnapshot() {
        start("mariadb", 4);
        makeSources("");
        AtomicInteger onDriver = disturbReading();
        project.run();
        assertThat(onDriver).hasValue(0);
        assertThat(project.lines("SELECT count(*), (SELECT orders FROM total) FROM fact_orders"))
                .containsExactly("2700|2700");
    }

    @Test
    void withoutConnectionsForTheExecutorsTheDriverReads() {
        start("postgresql", 0);
        makeSources("");
        AtomicInteger onDriver = disturbReading();
        project.run();
        assertThat(onDriver).hasValue(ROWS);

        project = new TestProject(folder, ENGINE.formatted("many"));
        model("tables: { t: { rows: [{ k: 1 }] } }");
        assertThat(project.failure()).contains("starwright.yaml:", "spark.starwright.connections is 'many'");
    }

    @Test
    void aTasksFailureHoldsNoSecret() {
        start("postgresql", 4);
        makeSources("");
        WatchedDriver.watcher = call -> {
            if (call.isOfTask() && call.method().equals("next")) {
                throw new IllegalStateException("refused", new IllegalArgumentException(place.password()));
            }
        };
        assertThat(project.failure()).contains("refused", "***").doesNotContain(place.password());
    }

    private List<String> tables() {
        return place.lines(
                "SELECT table_name FROM information_schema.tables WHERE table_schema = '" + place.schema() + "'");
    }

    private void items(int from, int to, IntFunction<String> name) {
        project.file("items.csv", "id,name\n" + rows(from, to, id -> id + "," + name.apply(id), "\n"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"postgresql", "mariadb"})
    void aTargetGetsEachRowOnceThoughTasksAreLostAfterTheirCommits(String server) {
        start(server, 4);
        place.execute("DROP SCHEMA \"" + place.schema() + "\"");
        model(MART.formatted(place.schema(), ", restorable: true"));
        WatchedDriver.watcher = call -> {
            if (call.method().equals("execute") && call.sql().matches("(INSERT|DELETE) .*_starwright_work_.*")) {
                seen.add(call);
            }
            if (call.method().equals("commit") && call.isOfFirstAttempt()) {
                throw new IllegalStateException("lost");
            }
        };
        items(1, ROWS, id -> "é" + id);
        assertThat(project.sync()).contains("3000 rows written and 0 removed");
        assertThat(seen).isNotEmpty();
        assertThat(place.lines("SELECT count(*) FROM @items")).containsExactly("3000");

        seen.clear();
        items(201, ROWS + 300, id -> (id % 10 == 0 ? "changed" : "é") + id);
        assertThat(project.sync()).contains("580 rows written and 480 removed");
        assertThat(seen).extracting(call -> call.sql().substring(0, 6)).contains("INSERT", "DELETE");
        List<String> stored = project.lines("SELECT * FROM items ORDER BY id");
        assertThat(place.lines("SELECT * FROM @items ORDER BY id"))
                .isEqualTo(stored)
                .hasSize(3100);
        assertThat(tables()).containsExactlyInAnyOrder("items", "_starwright_tables");

        project.loseWarehouse();
        project.open().targets().restore("mart");
        assertThat(project.lines("SELECT * FROM items ORDER BY id")).isEqualTo(stored);
    }

    @Test
    void thePrivateStateIsSentInPartsAndRestored() {
        start("postgresql", 4);
        model(MART.formatted(place.schema(), ", restorable: true, objects: []"));
        WatchedDriver.watcher = call -> {
            if (call.sql().matches("INSERT .*_starwright_state.*_starwright\".\"_starwright_work_.*")
                    && call.method().equals("execute")) {
                seen.add(call);
            }
        };
        items(1, ROWS, id -> rows(1, 4, part -> UUID.randomUUID().toString(), ""));
        project.run();
        assertThat(seen).hasSizeGreaterThan(1);
        assertThat(place.lines(
                        "SELECT tablename FROM pg_tables WHERE schemaname = '" + place.schema() + "_starwright'"))
                .containsExactly("_starwright_state");

        List<String> stored = project.lines("SELECT * FROM items ORDER BY id");
        project.loseWarehouse();
        project.open().targets().restore("mart");
        assertThat(project.lines("SELECT * FROM items ORDER BY id"))
                .isEqualTo(stored)
                .hasSize(ROWS);
    }

    @Test
    void aFailedSyncShowsNothingAndWhatACrashLeavesIsDropped() {
        start("postgresql", 4);
        model(MART.formatted(place.schema(), ""));
        items(1, 200, id -> "first");
        project.run();

        items(1, 200, id -> id == 150 ? "a\0b" : "second");
        assertThat(project.failure()).contains("The target mart, table items", "column name", "no character 0");
        assertThat(tables()).hasSize(2);

        WatchedDriver.watcher = call -> {
            if (call.method().equals("commit") && call.isOfTask()) {
                place.execute("SELECT pg_terminate_backend(pid) FROM pg_locks WHERE locktype = 'advisory'");
            }
        };
        items(1, 200, id -> "third");
        assertThat(project.failure()).contains("The next run catches up");
        assertThat(place.lines("SELECT name, count(*) FROM @items GROUP BY 1")).containsExactly("first|200");
        assertThat(tables()).hasSizeGreaterThan(2);

        stopWatching();
        project.run();
        assertThat(place.lines("SELECT name, count(*) FROM @items GROUP BY 1")).containsExactly("third|200");
        assertThat(tables()).hasSize(2);
    }
}
