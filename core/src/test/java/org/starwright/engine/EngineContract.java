package org.starwright.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.starwright.sql.Column;
import org.starwright.sql.Sql;
import org.starwright.sql.SqlType;
import org.starwright.sql.Values;
import org.starwright.state.TableWriter;

/** What the load logic expects of any engine. */
public abstract class EngineContract {
    private static final ZoneId ZONE = ZoneId.of("Europe/Berlin");

    @TempDir
    Path folder;

    private Engine engine;

    /** Opens the warehouse in this folder. */
    protected abstract Engine open(Path folder, ZoneId zone);

    @BeforeEach
    void start() {
        engine = open(folder, ZONE);
    }

    @AfterEach
    void close() {
        engine.close();
    }

    private void reopen() {
        engine.close();
        start();
    }

    private List<String> rows(String query) {
        return engine.query(query).stream()
                .map(row -> row.values().stream().map(Values::text).collect(Collectors.joining("|")))
                .toList();
    }

    @Test
    void everyTypeIsStoredExactly() {
        List<Column> columns = Stream.of(
                        "text", "integer", "decimal(38,10)", "double", "boolean", "date", "timestamp", "time")
                .map(type ->
                        new Column("a \"" + type + "\".`", SqlType.parse(type).orElseThrow()))
                .toList();
        List<Row> given = List.of(
                new Row(List.of(
                        "it's \\ \"${x}\" -- é😀\n",
                        Long.MIN_VALUE,
                        new BigDecimal("-9999999999999999999999999999.9999999999"),
                        0.1,
                        true,
                        LocalDate.of(1, 1, 1),
                        LocalDateTime.parse("2024-03-31T02:30:00.000001"),
                        LocalTime.parse("23:59:59.999999"))),
                new Row(Arrays.asList(new Object[columns.size()])));
        engine.execute("CREATE TABLE \"odd: é\" AS SELECT * FROM " + engine.upload("given", columns, given.iterator()));
        reopen();
        assertThat(engine.tables()).containsExactly(TableName.of("odd: é"));
        assertThat(engine.describe("SELECT * FROM \"odd: é\"")).isEqualTo(columns);
        assertThat(engine.query("SELECT * FROM \"odd: é\" ORDER BY 2")).isEqualTo(given);
        assertThat(engine.count("\"odd: é\" WHERE %s = %s"
                        .formatted(
                                Sql.name(columns.get(0).name()),
                                Sql.literal(given.get(0).text(0)))))
                .isOne();
    }

    @Test
    void statementsTellHowManyRowsTheyWrote() {
        engine.begin();
        engine.execute("CREATE TABLE t (k BIGINT, v STRING)");
        assertThat(engine.execute("INSERT INTO t VALUES (1, 'a;'), (2, 'b'), (NULL, 'c'), (4, 'd'), (5, 'e')"))
                .isEqualTo(5);
        engine.commit();
        engine.begin();
        assertThat(engine.execute("INSERT INTO t (k) SELECT 6")).isOne();
        assertThat(engine.execute(TableWriter.deletion(
                        TableName.of("t"), List.of("k"), "(SELECT 2 AS k UNION ALL SELECT NULL UNION ALL SELECT 2)")))
                .isEqualTo(2);
        assertThat(engine.execute("UPDATE t SET v = v || ', x = 1', k = k * 10 WHERE k IN (1, 4)"))
                .isEqualTo(2);
        assertThat(engine.execute("DELETE FROM t WHERE v = 'e'")).isOne();
        engine.execute("ALTER TABLE t RENAME TO u; CREATE VIEW w AS SELECT * FROM u");
        engine.commit();
        reopen();
        assertThat(engine.tables()).containsExactlyInAnyOrder(TableName.of("u"), TableName.of("w"));
        assertThat(rows("SELECT * FROM w ORDER BY k")).containsExactly("6|", "10|a;, x = 1", "40|d, x = 1");
    }

    @Test
    void aRollbackLeavesEverythingAsItWas() {
        engine.execute(
                "CREATE TABLE changed AS SELECT 1 AS k; CREATE TABLE replaced AS SELECT 1 AS k; CREATE TABLE dropped AS SELECT 1 AS k");
        String changes = "INSERT INTO changed VALUES (2); INSERT INTO replaced VALUES (2); DROP TABLE replaced;"
                + " CREATE TABLE replaced AS SELECT 'x' AS k, 3 AS n; DROP TABLE dropped; CREATE TABLE made AS SELECT 1 AS k";
        engine.begin();
        engine.execute(changes);
        assertThat(engine.count("changed")).isEqualTo(2);
        engine.rollback();
        reopen();
        assertThat(engine.tables()).map(TableName::name).containsExactlyInAnyOrder("changed", "replaced", "dropped");
        assertThat(rows("SELECT * FROM changed, replaced, dropped")).containsExactly("1|1|1");
        engine.begin();
        engine.execute(changes);
        engine.commit();
        reopen();
        assertThat(engine.tables()).map(TableName::name).containsExactlyInAnyOrder("changed", "replaced", "made");
        assertThat(rows("SELECT * FROM changed, replaced ORDER BY 1")).containsExactly("1|x|3", "2|x|3");
    }

    @Test
    void rowsAreNumberedInTheQuerysOrder() {
        Scratch given = engine.upload(
                "given",
                List.of(new Column("k", SqlType.INTEGER)),
                LongStream.rangeClosed(1, 500)
                        .mapToObj(k -> new Row(List.of(k * 7919 % 501)))
                        .iterator());
        Scratch numbered =
                engine.materializeNumbered("numbered", "SELECT k, NULL AS nothing FROM " + given + " ORDER BY k DESC");
        assertThat(numbered.rows()).isEqualTo(500);
        assertThat(engine.count(numbered + " WHERE _row = 501 - k")).isEqualTo(500);
        assertThat(engine.count(
                        "(SELECT k, row_number() OVER (PARTITION BY k IS NOT DISTINCT FROM k % 200 ORDER BY k) AS n FROM "
                                + given + ") t WHERE n = CASE WHEN k < 200 THEN k ELSE k - 199 END"))
                .isEqualTo(500);
        assertThat(rows("SELECT count(*) OVER (), k FROM " + given + " WHERE k > 10 ORDER BY 2 LIMIT 1"))
                .containsExactly("490|11");
        assertThat(engine.count("(SELECT row_number() OVER () AS n, k FROM " + given + ") t WHERE k = n * 7919 % 501"))
                .isEqualTo(500);
        assertThat(engine.count(numbered + " WHERE _row NOT IN (SELECT _row FROM " + numbered + " WHERE k > 10)"))
                .isEqualTo(10);
        assertThat(engine.ascends("(SELECT _row, -k AS k FROM " + numbered + ")", "k"))
                .isTrue();
        assertThat(engine.ascends(numbered.name(), "k")).isFalse();
        assertThat(engine.ascends("(SELECT _row, _row % 400 AS k FROM " + numbered + ")", "k"))
                .isFalse();
        assertThat(engine.hasDuplicates(
                        "(SELECT _row % 499 AS k FROM " + numbered + ")", List.of(new Column("k", SqlType.INTEGER))))
                .isTrue();
        assertThat(engine.hasDuplicates(given.name(), List.of(new Column("k", SqlType.INTEGER))))
                .isFalse();
        assertThat(engine.hasDuplicates(
                        "(SELECT least(k, 499) AS k FROM " + given + ")", List.of(new Column("k", SqlType.INTEGER))))
                .isTrue();
    }

    private Scratch numbers(long count) {
        return engine.upload(
                "numbers",
                List.of(new Column("k", SqlType.INTEGER)),
                LongStream.rangeClosed(1, count)
                        .mapToObj(k -> new Row(List.of(k)))
                        .iterator());
    }

    @Test
    void aTaskGetsItsRowsSorted() {
        List<Scratch> made = engine.transform(
                "SELECT k % 3 AS share, 1000 - k AS k FROM " + numbers(200),
                1000,
                List.of(new Column("k", SqlType.INTEGER), new Column("ascends", SqlType.BOOLEAN)),
                rows -> {
                    long[] last = {0};
                    return RowTask.stream(rows).map(row -> {
                        long before = last[0];
                        last[0] = row.number(0) * 1000 + row.number(1);
                        return new Row(List.of(row.number(1), last[0] > before));
                    });
                });
        assertThat(made.stream().flatMap(rows -> rows("SELECT * FROM " + rows).stream()))
                .containsExactlyInAnyOrderElementsOf(
                        LongStream.range(800, 1000).mapToObj(k -> k + "|true").toList());
    }

    private record Collected(List<Long> values) implements RowSink {
        @Override
        public void accept(Row row) {
            values.add(row.number(0));
        }
    }

    @Test
    void sinksGatherTheRowsInOrder() {
        assertThat(engine.gather(
                        "SELECT k FROM " + numbers(200) + " ORDER BY k", () -> new Collected(new ArrayList<>())))
                .flatMap(Collected::values)
                .isEqualTo(LongStream.rangeClosed(1, 200).boxed().toList());
    }

    @Test
    void filesAreReadInOrder() throws IOException {
        Scratch read = numbers(103);
        List<Path> files = List.of(folder.resolve("c [1].parquet"), folder.resolve("d.parquet"));
        for (Path file : files) {
            String query = "SELECT k FROM %s WHERE (k > 2) = %s ORDER BY 1".formatted(read, files.indexOf(file) == 1);
            engine.writes().writeParquet(query, file);
        }
        Scratch again = engine.materializeNumbered(
                "again", engine.files().parquet(files, engine.files().parquetColumns(files.get(0))));
        assertThat(engine.count(again + " WHERE k = _row AND (k > 2) = (_file_index = 1)"))
                .isEqualTo(103);
    }

    @Test
    void aRowJoinsOnlyItsLatestVersion() {
        String join = engine.dialect()
                .joinLatest(
                        "(VALUES (1, 10), (1, 20), (1, 30), (2, 5), (NULL, 1)) v(k, since)",
                        "r.k IS NOT DISTINCT FROM v.k",
                        "r.t",
                        "v.since");
        Scratch given = engine.materialize(
                "given", "SELECT * FROM (VALUES (1, 9), (1, 20), (1, 29), (1, 99), (3, 50), (NULL, 51)) r(k, t)");
        assertThat(rows("SELECT r.t, v.since FROM " + given + " r " + join + " ORDER BY 1"))
                .containsExactly("9|", "20|20", "29|20", "50|", "51|1", "99|30");
    }

    @Test
    void anAttemptNeverRaises() {
        Scratch given = engine.materialize("given", "SELECT * FROM (VALUES ('1'), ('x')) t(v)");
        String value = "nullif(CAST(v AS BIGINT), 0) + CAST(v AS BIGINT)";
        assertThat(rows("SELECT %s, %s FROM %s ORDER BY v"
                        .formatted(
                                engine.dialect().attempt(value),
                                engine.dialect().attempt("(" + value + ") IS NULL"),
                                given)))
                .containsExactly("2|false", "|");
        assertThatThrownBy(() -> engine.query("SELECT " + value + " FROM " + given))
                .isInstanceOfSatisfying(
                        EngineException.class,
                        failure -> assertThat(failure.blamesTheSql()).isFalse());
    }

    @Test
    void commonSqlMeansTheSame() {
        assertThat(rows("SELECT k FROM (VALUES (2), (NULL), (1)) t(k) ORDER BY k"))
                .containsExactly("1", "2", "");
        assertThat(rows("SELECT '😀' || k FROM (VALUES (2), (NULL), (1)) t(k) WHERE '😀' <> '' ORDER BY k NULLS FIRST"))
                .containsExactly("", "😀1", "😀2");
        assertThat(rows("""
                SELECT 7 / 2, 1.00 / 3, avg(1.25), DATE '2024-03-01' - DATE '2024-02-01', CAST(2.5 AS INTEGER), concat('a', NULL, 1),
                  trim('xax', 'x'), regexp_replace('aa', '(a)', '$\\1'), dayofweek(DATE '2024-03-03'), CAST(5 AS VARCHAR), log(100)""")).containsExactly("3.5|0.3333333333333333|1.25|29|3|a1|a|$aa|0|5|2");
    }

    @Test
    void aFaultOfTheSqlIsToldApartAndSpoilsNothing() {
        engine.begin();
        engine.execute("CREATE TABLE t AS SELECT 1 AS k");
        for (String wrong : List.of(
                "SELECT FROM FROM", "SELECT nothing FROM t", "SELECT * FROM nowhere", "SELECT no_such(k) FROM t")) {
            assertThatThrownBy(() -> engine.describe(wrong))
                    .isInstanceOfSatisfying(
                            EngineException.class,
                            failure -> assertThat(failure.blamesTheSql()).isTrue());
        }
        engine.commit();
        assertThat(engine.count("t")).isOne();
    }

    @Test
    void aCancelledEngineRefusesWorkUntilARollback() {
        engine.begin();
        engine.cancel();
        assertThatThrownBy(() -> engine.query("SELECT 1")).hasMessageContaining("Interrupted");
        engine.rollback();
        assertThat(rows("SELECT 1")).containsExactly("1");
    }
}
