package org.starwright.spark;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.starwright.engine.Engine;
import org.starwright.engine.Row;
import org.starwright.engine.Scratch;
import org.starwright.engine.duckdb.DuckDb;
import org.starwright.engine.duckdb.DuckDbTables;
import org.starwright.source.Conversions;
import org.starwright.source.convert.Convention;
import org.starwright.source.convert.Spelling;
import org.starwright.source.convert.TextConversions;
import org.starwright.sql.Column;
import org.starwright.sql.SqlType;

/** Puts awkward values through each conversion on both engines. */
class SameConversionsTest {
    private static final ZoneId ZONE = ZoneId.of("Europe/Berlin");
    private static final List<String> TYPES = List.of(
            "text",
            "text(3)",
            "integer",
            "decimal(4,2)",
            "decimal(2,2)",
            "decimal(38,20)",
            "double",
            "boolean",
            "date",
            "timestamp",
            "time");
    private static final List<String> TEXTS = List.of("""
            0|-0|007|+5| 2.0 |2.5|2.6|-2.5|1.567|.5|5.|1,234|1.234,5|1 234|(12)|12-|1e3|1E-2|1e400|0e9|1.5e1|0x10|1_000|1d|1f|١٢|NaN|inf|\
            Infinity|9223372036854775807|9223372036854775808|99.995|0.30000000000000004|-|.|true|Y|off|2024|2024-03|2024-03-04|2024-3-4|\
            24-03-04|2024-02-30|2024-03-4T|2024-03-04T|2024-03-04 junk|0001-01-01|0999-12-31|1582-10-10|20240304|20241304|today|epoch|\
            2024-03-04 00:00:00|2024-03-04T10:00|2024-03-31 02:30:00|2024-03-04 10:00:00.1234567|2024-03-04 10:00:00.250000000|\
            2024-03-04 24:00:00|2024-03-04 10:00:60|2024-03-04T10:00:00Z|2024-07-04 10:00:00 UTC|2024-03-04 10:00:00+05:30|\
            2024-03-04 10:00:00-0800|9:05|23:59:59.999999|24:00|T10:00|4/3/2024|04/03/24|31.12.1999|13/13/2024|4 Mar 2024|4 MARCH 2024|\
            4 Sept 2024|Mon, 4 Mar 2024|Xyz, 4 Mar 2024|12:00 AM|12:30 pm|0:30 AM|13:00 PM|2024-060|2023-366""".split("\\|"));
    private static final Map<String, List<Object>> VALUES = Map.of(
            "text", List.copyOf(TEXTS),
            "integer", List.of(0L, 1L, -1L, 100L, 20240304L, 9007199254740993L, Long.MAX_VALUE, Long.MIN_VALUE),
            "decimal(18,3)",
                    Stream.of("0", "1", "2.5", "-2.5", "0.125", "99.995", "20240304")
                            .<Object>map(BigDecimal::new)
                            .toList(),
            "decimal(3,3)", List.of(new BigDecimal("0.5"), new BigDecimal("-0.125")),
            "double",
                    List.of(
                            0.0,
                            0.1,
                            0.1 + 0.2,
                            2.5,
                            -3.0,
                            1e-5,
                            1.5e-7,
                            1e7,
                            1e16,
                            1e18,
                            1e21,
                            1.25e300,
                            Double.NaN,
                            Double.NEGATIVE_INFINITY),
            "boolean", List.of(true, false),
            "date", List.of(LocalDate.of(2024, 3, 4), LocalDate.of(1, 1, 1)),
            "timestamp",
                    Stream.of("2024-03-04T00:00", "2024-03-31T02:30:00.25", "1900-01-01T10:00")
                            .<Object>map(LocalDateTime::parse)
                            .toList(),
            "time", List.of(LocalTime.of(9, 5), LocalTime.parse("00:00:00.25")));

    @TempDir
    static Path folder;

    private static Engine duckDb;
    private static Engine spark;

    @BeforeAll
    static void open() {
        duckDb = DuckDb.inMemory(ZONE);
        spark = Engines.open(folder, ZONE, false, "");
    }

    @AfterAll
    static void close() {
        duckDb.close();
        spark.close();
    }

    private static SqlType type(String name) {
        return SqlType.parse(name).orElseThrow();
    }

    private static List<String> results(Engine engine, String from, String what, Function<Engine, String> conversion) {
        List<Object> values = VALUES.get(from);
        Scratch given = engine.upload(
                "given",
                List.of(new Column("place", SqlType.INTEGER), new Column("v", type(from))),
                IntStream.range(0, values.size())
                        .mapToObj(place -> new Row(List.of((long) place, values.get(place))))
                        .iterator());
        return engine.query("SELECT place, %s FROM %s".formatted(conversion.apply(engine), given)).stream()
                .map(row -> "%s %s: %s".formatted(values.get((int) row.number(0)), what, row.get(1)))
                .toList();
    }

    private static void assertSame(String from, Map<String, Function<Engine, String>> conversions) {
        List<String> expected = new ArrayList<>();
        List<String> found = new ArrayList<>();
        conversions.forEach((what, conversion) -> {
            expected.addAll(results(duckDb, from, what, conversion));
            found.addAll(results(spark, from, what, conversion));
        });
        assertThat(found).hasSameSizeAs(expected);
        assertThat(IntStream.range(0, found.size())
                        .filter(index -> !found.get(index).equals(expected.get(index)))
                        .mapToObj(index -> found.get(index) + ", not " + expected.get(index)))
                .isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "text",
                "integer",
                "decimal(18,3)",
                "decimal(3,3)",
                "double",
                "boolean",
                "date",
                "timestamp",
                "time"
            })
    void valuesConvertAlike(String from) {
        Map<String, Function<Engine, String>> conversions = new LinkedHashMap<>();
        for (String to : TYPES) {
            for (boolean round : List.of(false, true)) {
                conversions.put(
                        "as " + to + (round ? ", rounded" : ""),
                        engine -> new Conversions(engine).convert("v", type(from), type(to), null, round));
            }
        }
        conversions.put(
                "in a digest",
                engine -> from.equals("double") ? "''" : DuckDbTables.digest("v, place, CAST(NULL AS STRING)"));
        assertSame(from, conversions);
    }

    @Test
    void filesSpellingsAreReadAlike() {
        Map<String, Function<Engine, String>> conversions = new LinkedHashMap<>();
        for (Convention mark : List.of(Convention.DECIMAL_POINT, Convention.DECIMAL_COMMA)) {
            for (String to : List.of("integer", "decimal(18,2)", "double")) {
                for (boolean declared : List.of(false, true)) {
                    conversions.put(
                            "as " + to + " with " + mark + " " + declared,
                            read(to, new Spelling(mark, List.of(), declared)));
                }
            }
        }
        for (String pattern : List.of(
                "yyyy-MM-dd",
                "yyyy-MM-dd HH:mm:ss",
                "d/M/yyyy",
                "dd/MM/yy",
                "d.M.yyyy",
                "d MMM yyyy",
                "d MMMM yyyy",
                "EEE, d MMM yyyy",
                "h:mm a",
                "yyyy-DDD",
                "yyyyMMdd",
                "yyyy-MM-dd'T'HH:mm[:ss][XXX]",
                "yyyy-MM-dd HH:mm:ss.SSSSSS")) {
            for (String to : List.of("date", "timestamp", "time")) {
                conversions.put("as " + to + " by " + pattern, read(to, new Spelling(null, List.of(pattern), true)));
            }
        }
        assertSame("text", conversions);
    }

    private static Function<Engine, String> read(String to, Spelling spelling) {
        return engine -> new TextConversions(engine.dialect())
                .convert("trim(v)", type(to), spelling, false)
                .sql();
    }
}
