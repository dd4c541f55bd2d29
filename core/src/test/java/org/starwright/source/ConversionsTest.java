package org.starwright.source;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.ZoneId;
import java.util.List;
import java.util.Objects;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.starwright.engine.Engine;
import org.starwright.engine.Row;
import org.starwright.engine.duckdb.DuckDb;
import org.starwright.sql.SqlType;

class ConversionsTest {
    private static final ZoneId ZONE = ZoneId.of("Europe/Berlin");
    private static final Engine ENGINE = DuckDb.inMemory(ZONE);
    private static final List<String> TYPES = List.of(
            "text",
            "text(3)",
            "integer",
            "decimal(4,2)",
            "decimal(38,20)",
            "double",
            "boolean",
            "date",
            "timestamp",
            "time");

    @AfterAll
    static void close() {
        ENGINE.close();
    }

    private static Row convert(String value, String type, boolean round) {
        SqlType from = ENGINE.describe("SELECT " + value).get(0).type();
        String sql =
                new Conversions(ENGINE).convert("v", from, SqlType.parse(type).orElseThrow(), null, round);
        return ENGINE.row("SELECT %s, v FROM (SELECT %s AS v)".formatted(sql, value));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            ' 2.0 '                              | integer      | 2
            '2.6'                                | integer      |
            '1,234'                              | integer      |
            2.50                                 | integer      |
            100                                  | decimal(4,2) |
            0.1::DOUBLE                          | decimal(4,2) | 0.10
            0.1::DOUBLE + 0.2                    | decimal(4,2) |
            1e18                                 | integer      | 1000000000000000000
            9007199254740993                     | double       |
            20240304                             | date         | 2024-03-04
            20241304                             | date         |
            '2024-3-4T00:00'                     | date         | 2024-03-04
            '24-03-04'                           | date         |
            TIMESTAMP '2024-03-04 10:00:00'      | date         |
            '2024-03-04T10:00:00.25Z'            | timestamp    | 2024-03-04 11:00:00.25
            '2024-03-04 10:00:00 UTC'            | timestamp    | 2024-03-04 11:00:00
            TIMESTAMPTZ '2024-07-04 10:00:00+00' | timestamp    | 2024-07-04 12:00:00
            TIMESTAMPTZ '2024-07-04 10:00:00+00' | text         | 2024-07-04 12:00:00
            '9:05'                               | time         | 09:05:00
            1                                    | boolean      | true
            2                                    | boolean      |
            true                                 | integer      | 1
            1234                                 | text(3)      |
            'nan'::DOUBLE                        | integer      |
            [1, 2]                               | text         | [1, 2]
            """)
    void givesTheExactValueOrNullAndNeverRaises(String value, String type, String expected) {
        assertThat(convert(value, type, false).text(0)).isEqualTo(Objects.toString(expected, ""));
        TYPES.forEach(other -> convert(value, other, true));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "2e0",
                "1.5e-5",
                "1e-7",
                "1.25e17",
                "1e21",
                "-1.5e300",
                "123456789012345.6e0",
                "'-inf'::DOUBLE",
                "'nan'::DOUBLE",
                "(-0.5)::DECIMAL(2,2)",
                "1.50",
                "TIMESTAMP '2024-01-01 10:00:00.5'",
                "TIME '10:00'",
                "false"
            })
    void spellsTextAsItIsPrinted(String value) {
        Row row = convert(value, "text", false);
        assertThat(row.text(0)).isEqualTo(row.text(1));
    }
}
