package org.starwright.cli.output;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.jr.ob.JSON;
import de.siegmar.fastcsv.reader.CsvReader;
import java.io.IOException;
import java.io.StringWriter;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.starwright.engine.Row;
import org.starwright.sql.Column;
import org.starwright.sql.SqlType;

class FormatTest {
    private static final List<Column> COLUMNS = List.of(
            new Column("name", SqlType.TEXT),
            new Column("amount", SqlType.ANY_DECIMAL),
            new Column("at", SqlType.TIMESTAMP),
            new Column("paid", SqlType.BOOLEAN));
    private static final Row[] ROWS = {
        row("a, \"b\"", new BigDecimal("12345678901234567890.10"), LocalDateTime.of(2024, 5, 1, 12, 0), true),
        row("東京", new BigDecimal("1E+3"), null, false),
        row("", null, null, null)
    };

    @Test
    void aTableAlignsTextLeftAndNumbersRight() {
        assertThat(print(Format.TABLE, COLUMNS, ROWS)).isEqualTo("""
                name                     amount  at                   paid
                ------  -----------------------  -------------------  -----
                a, "b"  12345678901234567890.10  2024-05-01 12:00:00  true
                東京                       1000                       false

                """);
    }

    @Test
    void csvTellsNullFromTheEmptyText() {
        assertThat(print(Format.CSV, COLUMNS, ROWS).lines())
                .containsExactly(
                        "name,amount,at,paid",
                        "\"a, \"\"b\"\"\",12345678901234567890.10,2024-05-01 12:00:00,true",
                        "東京,1000,,false",
                        "\"\",,,");
    }

    @Test
    void jsonKeepsEveryDigit() {
        assertThat(print(Format.JSON, COLUMNS, ROWS)).isEqualTo("""
                [
                {"name":"a, \\"b\\"","amount":12345678901234567890.10,"at":"2024-05-01 12:00:00","paid":true},
                {"name":"東京","amount":1000,"at":null,"paid":false},
                {"name":"","amount":null,"at":null,"paid":null}
                ]
                """);
    }

    @Test
    void jsonLosesNoValueToARepeatedNameOrALackingType() {
        assertThat(print(Format.JSON, texts("id", "id", "id_2"), row(1L, Double.NaN, 0.5)))
                .contains("{\"id\":1,\"id_3\":\"NaN\",\"id_2\":0.5}");
    }

    @Test
    void noRowsStillMakeAResult() {
        assertThat(print(Format.TABLE, texts("id"))).isEqualTo("id\n--\n");
        assertThat(print(Format.CSV, texts("id"))).isEqualTo("id\n");
        assertThat(print(Format.JSON, texts("id"))).isEqualTo("[]\n");
    }

    @ParameterizedTest
    @EnumSource
    void rowsAreWrittenAsTheyStream(Format format) {
        StringWriter out = new StringWriter();

        long rows = format.print(new Results(out), sink -> {
            sink.start(texts("label"));
            IntStream.range(0, 5_000).forEach(number -> sink.accept(row("row " + number + ".")));
            assertThat(out.toString()).contains("row 3000.");
        });

        assertThat(rows).isEqualTo(5_000);
        assertThat(out.toString()).containsOnlyOnce("label" + (format == Format.JSON ? "\":\"row 4999." : "\n"));
    }

    @Property(seed = "1", tries = 300)
    void aTableHoldsNoControlCharacter(@ForAll String text) {
        String table = print(Format.TABLE, texts(text + "\033"), row("\033[2J\r\n\u009b" + text));

        assertThat(table.chars().filter(Character::isISOControl)).containsExactly(10, 10, 10);
    }

    @Property(seed = "1", tries = 300)
    void csvAndJsonGiveAnyTextBack(@ForAll String start) throws IOException {
        String text = start + "\"\r\n,";

        assertThat(CsvReader.builder().ofNamedCsvRecord(print(Format.CSV, texts("text"), row(text))).stream())
                .singleElement()
                .satisfies(record -> assertThat(record.getField("text")).isEqualTo(text));
        assertThat(JSON.std.listFrom(print(Format.JSON, texts("text"), row(text))))
                .containsExactly(Map.of("text", text));
    }

    private static String print(Format format, List<Column> columns, Row... rows) {
        StringWriter out = new StringWriter();
        format.print(new Results(out), sink -> {
            sink.start(columns);
            Stream.of(rows).forEach(sink::accept);
        });
        return out.toString();
    }

    private static List<Column> texts(String... names) {
        return Stream.of(names).map(name -> new Column(name, SqlType.TEXT)).toList();
    }

    private static Row row(Object... values) {
        return new Row(Arrays.asList(values));
    }
}
