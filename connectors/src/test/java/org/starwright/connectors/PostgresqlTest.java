package org.starwright.connectors;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.starwright.sql.Sql;

class PostgresqlTest extends ServerContract {
    @Override
    Server server() {
        return PostgresqlServer.SHARED;
    }

    @Test
    void itsOwnTypesAreReadExactly() {
        project.model(place, """
                timezone: Asia/Tokyo
                tables:
                  kinds:
                    connection: db
                    query: |
                      SELECT 1.5::numeric AS open, 0.1::real AS single, '2024-01-01 00:00+00'::timestamptz AS zoned, 'ab'::char(5) AS padded,
                        '\\x00ff'::bytea AS bytes, '{"a": 1}'::jsonb ? 'a' AS has, ARRAY[1, 2] AS list
                      UNION ALL SELECT 12345678901234567890.125, NULL, NULL, NULL, NULL, NULL, NULL;
                """).run();
        assertThat(project.lines("FROM kinds"))
                .containsExactly(
                        "1.500|0.1|2024-01-01 09:00:00|ab|00ff|true|{1,2}",
                        "12345678901234567890.125|null|null|null|null|null|null");
    }

    @Test
    void aValueThatTheWarehouseCannotHoldIsABadRow() {
        String model =
                "tables: { spans: { connection: db, query: \"SELECT 1 AS id, 'infinity'::date AS until UNION ALL SELECT 2, '2024-01-01'\", %s } }";
        assertThat(project.model(place, model.formatted("tolerate: 0")).failure())
                .contains("until", "infinity");
        project.model(place, model.formatted("tolerate: 1")).run();
        assertThat(project.lines("SELECT id, typeof(until) FROM spans")).containsExactly("2|DATE");
    }

    @Test
    void allSourcesOfAConnectionShareOneSnapshot() {
        project.model(place, """
                tables:
                  a: { connection: db, query: "SELECT now() AS began, current_setting('transaction_isolation') AS level" }
                  b: { connection: db, query: "SELECT now() AS began" }
                """).run();
        assertThat(project.lines("SELECT a.began = b.began, level FROM a, b")).containsExactly("true|repeatable read");
    }

    @Test
    void aMissingTableOrColumnIsNamed() {
        place.execute("CREATE TABLE @people (id INT, name TEXT)", "INSERT INTO @people VALUES (1, 'a')");
        String model = "tables: { people: { connection: db, table: %s } }";
        assertThat(project.model(place, model.formatted(place.table("peple"))).failure())
                .contains("starwright.yaml:2", "Did you mean 'people'?");
        project.model(place, model.formatted(place.table("people"))).run();
        place.execute("ALTER TABLE @people DROP COLUMN name");
        assertThat(project.failure()).contains("lacks the column name");
    }

    @Test
    void aViewOfACopyOutlivesNewAndWiderColumns() {
        project.model(place, mart("") + ITEMS)
                .file("items.csv", "id,price\n1,5\n")
                .run();
        place.execute("CREATE VIEW @theirs AS SELECT id FROM @items");
        project.file("items.csv", "id,price,note\n1,5.5,x\n2,6,y\n").run();
        assertThat(place.lines("SELECT * FROM @theirs")).containsExactlyInAnyOrder("1", "2");
    }

    @Test
    void aFactIsIndexedByDateUnlessEachLinkIsAskedFor() {
        String model = """
                dimensions: { date: { calendar: { from: 2024-01-01, to: 2024-01-02 } } }
                facts: { sales: { rows: [{ number: 1, day: 2024-01-01 }], key: number, links: { date: day } } }
                """;
        String indexes =
                "SELECT substring(indexdef FROM 'USING (.*)') FROM pg_indexes WHERE tablename = 'fact_sales' AND schemaname = '"
                        + place.schema() + "'";
        project.model(place, mart("") + model).run();
        assertThat(place.lines(indexes)).containsExactlyInAnyOrder("btree (sales_key)", "brin (date_key)");
        project.model(place, mart(", link_indexes: true") + model).run();
        assertThat(place.lines(indexes))
                .containsExactlyInAnyOrder("btree (sales_key)", "btree (date_key)", "btree (number)");
        project.assertCopiedTo(place, "fact_sales");
    }

    @Test
    void decimalsOfEveryScaleAreEncodedExactly() {
        project.model(
                        place,
                        mart("")
                                + "tables: { numbers: { sql: \"SELECT %s FROM range(-40, 40) r(n)\" } }"
                                        .formatted(Sql.list(
                                                IntStream.range(0, 19).boxed().toList(),
                                                scale ->
                                                        "((sign(n) * (hash(n) %% (10 ** (abs(n) %% 19))::BIGINT))::DECIMAL(19,0) * %s::DECIMAL(19,%s))::DECIMAL(18,%<s) AS s%s"
                                                                .formatted(
                                                                        BigDecimal.ONE
                                                                                .movePointLeft(scale)
                                                                                .toPlainString(),
                                                                        scale,
                                                                        scale))))
                .run();
        project.assertCopiedTo(place, "numbers");
    }

    @Test
    void aTextThatPostgresqlCannotHoldLeavesTheTargetAsItWas() {
        project.model(place, mart("") + "tables: { t: { sql: \"SELECT 'a' AS v\" } }")
                .run();
        project.model(place, mart("") + "tables: { t: { sql: \"SELECT 'a' || chr(0) || 'b' AS v\" } }");
        assertThat(project.failure()).contains("table t", "column v", "no character 0");
        assertThat(place.lines("SELECT * FROM @t")).containsExactly("a");
    }
}
