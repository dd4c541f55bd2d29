package org.starwright.connectors;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.starwright.connectors.Server.Place;
import org.starwright.sql.Sql;

/** One project feeds three targets and is now and then lost and restored. Its twin has neither. */
class RandomRunsTest {
    private static final int RUNS = 20;
    private static final List<String> TABLES =
            List.of("dim_customer", "fact_sales", "channel", "log", "totals", "units", "units_closure");
    private static final String OBJECTS = """
            enumerations: { channel: { of: [sales.channel_name] } }
            dimensions:
              customer: { file: customers/*.csv, key: id, history: [city], changed_at: changed, deletes: { when: gone } }
            facts:
              sales:
                file: sales.csv
                key: number
                time: day
                deletes: missing
                links: { customer: id, channel: channel_name }
            tables:
              log: { file: log/*.csv, load: append }
              units: { file: units.csv, key: unit, tree: { parent: parent, label: unit } }
            views: { totals: "SELECT city, sum(amount) AS amount FROM sales JOIN customer USING (customer_key) GROUP BY city" }
            """;

    private final Random random = new Random(Long.getLong("seed", 7));
    private final Map<Integer, String> sales = new TreeMap<>();

    @Test
    void targetsAndRestoredWarehousesEqualOneThatWasNeverLost(@TempDir Path folder) {
        List<Place> places = Stream.of(PostgresqlServer.SHARED, MariadbServer.SHARED, new SqliteFile())
                .map(server -> server.newPlace(folder))
                .toList();
        TestProject project = new TestProject(folder.resolve("project"));
        TestProject twin = new TestProject(folder.resolve("twin")).model(OBJECTS);
        int undoable = 0;
        for (int run = 0; run < RUNS; run++) {
            // One target at a time misses a few runs.
            int absent = run / 2 % (places.size() + 1);
            List<Integer> reached = IntStream.range(0, places.size())
                    .filter(i -> i != absent)
                    .boxed()
                    .toList();
            project.model(OBJECTS
                    + "connections: { %s }\ntargets: { %s }\n"
                            .formatted(
                                    Sql.list(
                                            reached,
                                            i -> "db" + i + ": " + places.get(i).connection()),
                                    Sql.list(
                                            reached,
                                            i -> "t%s: { %s, restorable: true }"
                                                    .formatted(i, places.get(i).target("db" + i)))));
            if (undoable > 1 && random.nextInt(3) == 0) {
                undoable--;
                assertThat(project.open().undo()).isEqualTo(twin.open().undo());
            } else {
                undoable++;
                files(run).forEach((name, text) -> Stream.of(project, twin).forEach(each -> each.file(name, text)));
                project.run();
                twin.run();
            }
            if (run % 3 == 2) {
                project.loseWarehouse();
                assertThat(project.open().targets().restore("t" + reached.get(run / 3 % reached.size())))
                        .isPresent();
            }
            for (String table : TABLES) {
                TestProject.Result expected = twin.query("SELECT * FROM " + table + " ORDER BY ALL");
                reached.forEach(i -> TestProject.assertCopy(expected, places.get(i), table));
                if (run == RUNS - 1) {
                    assertThat(project.query("SELECT * FROM " + table + " ORDER BY ALL"))
                            .isEqualTo(expected);
                }
            }
        }
    }

    private Map<String, String> files(int run) {
        StringBuilder customers = new StringBuilder("id,city,changed,gone\n");
        for (int id : random.ints(1, 8).distinct().limit(3).toArray()) {
            customers.append("%s,city%s,%sT00:00:%s,%s\n"
                    .formatted(id, random.nextInt(4), day(), 10 + run, random.nextInt(8) == 0));
        }
        for (int i = 0; i < 4; i++) {
            sales.remove(random.nextInt(30));
            sales.put(
                    random.nextInt(30),
                    "%s,%s,c%s,%s.%s"
                            .formatted(
                                    1 + random.nextInt(9),
                                    day(),
                                    random.nextInt(run + 1),
                                    random.nextInt(90),
                                    random.nextInt(100)));
        }
        return Map.of(
                "customers/" + run + ".csv",
                customers.toString(),
                "sales.csv",
                "number,id,day,channel_name,amount\n"
                        + sales.entrySet().stream()
                                .map(sale -> sale.getKey() + "," + sale.getValue() + "\n")
                                .collect(Collectors.joining()),
                "log/" + run + ".csv",
                "event,size\nrun%s,1\nsame,%s\n".formatted(run, random.nextInt(4)),
                "units.csv",
                "unit,parent\na,\nb,a\nc,%s\nd,%s\n"
                        .formatted("ab".charAt(random.nextInt(2)), "abc".charAt(random.nextInt(3))));
    }

    private LocalDate day() {
        return LocalDate.of(2024, 1, 1).plusDays(random.nextInt(60));
    }
}
