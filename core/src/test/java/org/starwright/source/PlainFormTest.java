package org.starwright.source;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.starwright.engine.Engine;
import org.starwright.engine.Row;
import org.starwright.engine.Scratch;
import org.starwright.engine.duckdb.DuckDb;
import org.starwright.source.convert.Convention;
import org.starwright.source.convert.PlainForm;
import org.starwright.source.convert.Spelling;
import org.starwright.source.convert.TextConversions;
import org.starwright.sql.Column;
import org.starwright.sql.SqlType;

/** What Java reads by itself, it must read as the engine's conversions do. */
class PlainFormTest {
    private static final String NOISE = "0011223456789-.,:/ Te+";

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                "integer       |               |                           | -120",
                "integer       | DECIMAL_COMMA |                           | 999999999999999999",
                "decimal(18,2) | DECIMAL_POINT |                           | -1234.5",
                "integer       |               |                           | 1203405",
                "decimal(18,2) | DECIMAL_POINT |                           | 1034.50",
                "decimal(5,3)  | DECIMAL_COMMA |                           | 10,125",
                "decimal(38,4) |               |                           | 1200",
                "date          |               | yyyy-MM-dd                | 2024-02-29",
                "date          |               | yyyyMMdd                  | 20231130",
                "date          | MONTH_FIRST   | M/d/yyyy                  | 2/28/1900",
                "timestamp     | DAY_FIRST     | d.M.yyyy H:mm             | 31.1.2021 7:05",
                "timestamp     |               | yyyy-MM-dd                | 9999-12-31",
                "timestamp     |               | yyyy-MM-dd HH:mm:ss       | 1969-12-31 23:59:59",
                "timestamp     |               | yyyy-MM-dd'T'HH:mm:ss.SSS | 2020-10-10T10:10:10.01",
                "boolean       |               |                           | 1",
            })
    void agreesWithTheEngineOnMistypedValues(String typeName, Convention convention, String pattern, String usual) {
        SqlType type = SqlType.parse(typeName).orElseThrow();
        Spelling spelling = new Spelling(convention, pattern == null ? List.of() : List.of(pattern), !type.isNumber());
        PlainForm form = PlainForm.of(type, spelling).orElseThrow();
        Random random = new Random(usual.hashCode());
        Map<String, Long> read = new HashMap<>();
        for (int attempt = 0; attempt < 20_000; attempt++) {
            String text = attempt == 0 ? usual : mistyped(usual, random);
            byte[] bytes = ("9" + text + "9".repeat(8)).getBytes(StandardCharsets.UTF_8);
            long value = text.isEmpty() ? PlainForm.NOT_PLAIN : form.read(bytes, 1, bytes.length - 8);
            if (value != PlainForm.NOT_PLAIN) {
                read.put(text, value);
            }
        }
        assertThat(read).containsKey(usual).hasSizeGreaterThan(1);
        try (Engine engine = DuckDb.inMemory(ZoneOffset.UTC)) {
            Scratch texts = engine.upload(
                    "texts",
                    List.of(new Column("t", SqlType.TEXT)),
                    read.keySet().stream().map(text -> new Row(List.of(text))).iterator());
            String converted = new TextConversions(engine.dialect())
                    .convert("t", type, spelling, false)
                    .sql();
            for (Row row : engine.query("SELECT t, " + converted + " FROM " + texts)) {
                assertThat(read.get(row.text(0))).as(row.text(0)).isEqualTo(asNumber(row.get(1)));
            }
        }
    }

    private static String mistyped(String usual, Random random) {
        StringBuilder text = new StringBuilder(usual);
        for (int slips = 1 + random.nextInt(3); slips > 0; slips--) {
            int at = random.nextInt(text.length() + 1);
            text.replace(
                    at,
                    at + random.nextInt(2),
                    random.nextInt(4) == 0 ? "" : "" + NOISE.charAt(random.nextInt(NOISE.length())));
        }
        return text.toString();
    }

    private static Object asNumber(Object value) {
        if (value instanceof BigDecimal decimal) {
            return decimal.unscaledValue().longValueExact();
        }
        if (value instanceof LocalDateTime time) {
            return ChronoUnit.MICROS.between(LocalDate.EPOCH.atStartOfDay(), time);
        }
        if (value instanceof Boolean truth) {
            return truth ? 1L : 0L;
        }
        return value instanceof LocalDate date ? (Object) date.toEpochDay() : value;
    }
}
