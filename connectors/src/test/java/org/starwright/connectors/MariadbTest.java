package org.starwright.connectors;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class MariadbTest extends ServerContract {
    @Override
    Server server() {
        return MariadbServer.SHARED;
    }

    @Test
    void itsOwnTypesAreReadExactly() {
        place.execute(
                "CREATE TABLE @kinds (small TINYINT(1), big BIGINT UNSIGNED, year YEAR, zoned TIMESTAMP, span TIME)",
                "SET time_zone = '+00:00'",
                "INSERT INTO @kinds VALUES (2, 18446744073709551615, 2024, '2024-01-01 00:00:00', '30:00:00')");
        project.model(
                        place,
                        "timezone: Asia/Tokyo\ntables: { kinds: { connection: db, table: %s, columns: { span: text } } }"
                                .formatted(place.table("kinds")))
                .run();
        assertThat(project.lines("FROM kinds"))
                .containsExactly("2|18446744073709551615|2024|2024-01-01 09:00:00|30:00:00");
    }

    @Test
    void keysThatACollationTakesForOneStayApartOrAreRefused() {
        String model =
                "tables: { items: { sql: \"SELECT unnest(['a', 'A', 'a ']) AS id\", key: id, columns: { id: { trim: false } } } }\n";
        project.model(place, model + mart("")).run();
        project.assertCopiedTo(place, "items");
        place.execute("CREATE TABLE @theirs (id VARCHAR(5) PRIMARY KEY)");
        project.model(place, model + mart(", into: { items: { table: theirs, load: replace } }"));
        assertThat(project.failure()).contains("collation");
        assertThat(place.rows("SELECT * FROM @theirs")).isEmpty();
    }
}
