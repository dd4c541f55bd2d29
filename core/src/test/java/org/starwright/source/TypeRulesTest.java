package org.starwright.source;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.starwright.model.ReadOptions;

class TypeRulesTest extends ReadingTest {
    /** A column {@code v} with these values, which are separated by {@code ~}. */
    private Reading.Result column(String values) {
        return reading.csv("v\n"
                + Stream.of(values.split("~"))
                        .map(value -> '"' + value + "\"\n")
                        .collect(Collectors.joining()));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            1~-20~0                                  | integer       | 1~-20~0
            7~007                                    | text          | 7~007
            +4420~12                                 | text          | +4420~12
            1E5~2                                    | text          | 1E5~2
            12345678901234567890~1                   | text          | 12345678901234567890~1
            9223372036854775807                      | integer       | 9223372036854775807
            1.5~2~-.25                               | decimal(18,2) | 1.50~2.00~-0.25
            1.234~2.345                              | decimal(18,3) | 1.234~2.345
            1e-05~1.5E3                              | decimal(18,5) | 0.00001~1500.00000
            12345678901234567.125                    | decimal(38,3) | 12345678901234567.125
            1,234.5~1,000                            | decimal(18,1) | 1234.5~1000.0
            1.234,5~1.000~−2,5                       | decimal(18,1) | 1234.5~1000.0~-2.5
            1,234,567~1,000                          | integer       | 1234567~1000
            1 234,50~1'000                           | decimal(18,2) | 1234.50~1000.00
            (1,234.50)~2.75-~3                       | decimal(18,2) | -1234.50~-2.75~3.00
            (1)~2-                                   | text          | (1)~2-
            1,5~2.5                                  | text          | 1,5~2.5
            1,234~many                               | text          | 1,234~many
            TRUE~false~Yes~no                        | boolean       | true~false~true~false
            NO                                       | text          | NO
            Y~N                                      | text          | Y~N
            2024-03-04~2024/3/5~6-Mar-2024~March 7, 2024 | date      | 2024-03-04~2024-03-05~2024-03-06~2024-03-07
            03/04/2024~13/04/2024                    | date          | 2024-04-03~2024-04-13
            3/4/2024 1:05 PM~3/13/2024               | timestamp     | 2024-03-04 13:05:00~2024-03-13 00:00:00
            01/01/2024                               | date          | 2024-01-01
            2024-03-04T10:00:00+02:00~2024-03-04T10:00:00.5Z | timestamp | 2024-03-04 08:00:00~2024-03-04 10:00:00.5
            Mon, 04 Mar 2024 10:00:00 GMT            | timestamp     | 2024-03-04 10:00:00
            2024-03-04 10:00:00.1234560              | timestamp     | 2024-03-04 10:00:00.123456
            2024-03-04 10:00:00.1234567              | text          | 2024-03-04 10:00:00.1234567
            2024-02-30~2024-02-01                    | text          | 2024-02-30~2024-02-01
            24-03-04                                 | text          | 24-03-04
            0001-01-01~9999-12-31                    | date          | 0001-01-01~9999-12-31
            09:30~1:05:07 pm~12:00 AM                | time          | 09:30:00~13:05:07~00:00:00
            24:00                                    | text          | 24:00
            """)
    void recognisesOnlyWhatLosesNothing(String values, String type, String expected) {
        Reading.Result result = column(values);
        assertThat(result.types()).isEqualTo("v " + type);
        assertThat(String.join("~", result.rows())).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            integer       | 2.0~007~+3~1e2~(15)    | 2~7~3~100~-15    | 2.6~(-1)~0x10~1_000~9223372036854775808~1e-1~-~1 2
            decimal(5,2)  | 1.5~1.500~999.99~25e-2 | 1.50~1.50~999.99~0.25 | 1.567~1000~1e-3~NaN~.~1_0.5
            double        | 0.1~1e300              | 0.1~1.0E300      | inf~nan~1e999~0x1p3
            boolean       | Y~0~t~Off              | true~false~true~false | 2~maybe
            date          | 20240304~2024-03-05 00:00:00~13/3/2024 | 2024-03-04~2024-03-05~2024-03-13 | infinity~epoch~-024-03-04~0000-03-04~24-03-04~13/3/24~2024-03-04 10:00:00~2024034~2024-02-30
            timestamp     | 2024-03-04~2024-3-4 1:02 | 2024-03-04 00:00:00~2024-03-04 01:02:00 | 2024-03-04 24:00:00~24-3-4 1:02~-infinity
            time          | 23:59:59.5~1:02        | 23:59:59.5~01:02:00 | 24:00:00~2024-03-04 10:00:00~epoch
            text(2)       | Zë                     | Zë               | abc
            """)
    void declaredTypesNeverChangeAValue(String type, String good, String expected, String bad) {
        reading.declare("v", type);
        Reading.Result result = column(good + "~" + bad);
        assertThat(String.join("~", result.rows())).isEqualTo(expected);
        assertThat(result.bad()).hasSize(bad.split("~").length);
    }

    @Test
    void roundsOnlyWhenPermitted() {
        reading.declare("v", "decimal(4,2)", null, true);
        assertThat(column("1.565~-1.5651~99.999").rows()).containsExactly("1.57", "-1.57");
        reading.declare("v", "timestamp", null, true);
        assertThat(column("2024-03-04T10:00:00.1234567Z").rows()).containsExactly("2024-03-04 10:00:00.123456");
    }

    @Test
    void followsAFormat() {
        reading.declare("v", "timestamp", "dd.MM.yy[ HH'h'mm]", false);
        Reading.Result result = column("03.04.85~03.04.24 10h30~2024-04-03");
        assertThat(result.rows()).containsExactly("2085-04-03 00:00:00", "2024-04-03 10:30:00");
        assertThat(result.bad()).singleElement().asString().contains("t.csv:4", "format");
        reading.declare("v", "date", "YYYY-MM-DD", false);
        assertThatThrownBy(() -> column("2024-01-01")).hasMessageContainingAll("starwright.yaml:3", "YYYY", "yyyy");
    }

    @Test
    void neverGuesses() {
        assertThatThrownBy(() -> column("03/04/2024~05/06/2024"))
                .hasMessageContainingAll("things", "t.csv", "'v'", "03/04/2024", "format: \"dd/MM/yyyy\"");
        assertThatThrownBy(() -> column("1,234~12"))
                .hasMessageContainingAll("things", "t.csv", "'v'", "1,234", "decimal");
        assertThatThrownBy(() -> reading.csv("k;v\n1;1.234\n")).hasMessageContaining("decimal");
        reading.options = new ReadOptions(null, null, null, null, ',', List.of(), false);
        assertThat(column("1,234~1.000").rows()).containsExactly("1.234", "1000.000");
    }

    @Test
    void otherColumnsOfTheFileSettleASpelling() {
        assertThat(reading.csv("a;b;c;d\n2,50;1.234;13.04.2024;03.04.2024\n").rows())
                .containsExactly("2.50|1234|2024-04-13|2024-04-03");
    }

    @Test
    void earlierFilesSettleASpellingUntilTheyDisagree() {
        column("13/04/2024");
        assertThat(column("03/04/2024").rows()).containsExactly("2024-04-03");
        assertThat(column("03/04/2024~04/13/2024").rows()).containsExactly("2024-03-04", "2024-04-13");
        assertThatThrownBy(() -> column("03/04/2024")).hasMessageContaining("ambiguous");
    }

    @Test
    void aRememberedTypeOnlyWidens() {
        assertThat(reading.csv("k,v\n1,\n").types()).isEqualTo("k integer, v untyped");
        assertThat(column("1").types()).isEqualTo("v integer");
        assertThat(column("2.0").types()).isEqualTo("v integer");
        assertThat(column("007~x~3").badLines()).containsExactly(2, 3);
        assertThat(column("2.5").types()).isEqualTo("v decimal(38,1)");
        assertThat(column("0.125").types()).isEqualTo("v decimal(38,3)");
        assertThat(column("1").rows()).containsExactly("1.000");
        reading.memory = Memory.NONE;
        column("2024-01-01");
        assertThat(column("2024-01-01 10:00").types()).isEqualTo("v timestamp");
    }

    @Test
    void aPlainDecimalTakesItsSizeFromTheValues() {
        reading.declare("v", "decimal");
        Reading.Result result = column("01.5~0.125~x");
        assertThat(result.types()).isEqualTo("v decimal(18,3)");
        assertThat(result.badLines()).containsExactly(4);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            12         | x          | text          | 12
            12         | 1.25       | decimal(18,2) | 12.00
                       | 5          | integer       |
            03/04/2024 | 04/13/2024 | date          | 2024-03-04
            1.250      | 1.250.000  | integer       | 1250
            2024-01-01 | 2024-01-01T01:00 | timestamp | 2024-01-01 00:00:00
            """)
    void oneValueOutsideTheSampleCounts(String usual, String rare, String type, String first) {
        String row = "k," + Objects.toString(usual, "") + "\n";
        Reading.Result result = reading.csv("key,v\n" + row.repeat(30_000) + "k," + rare + "\n" + row.repeat(7));
        assertThat(result.types()).isEqualTo("key text, v " + type);
        assertThat(result.rows()).hasSize(30_008).startsWith("k|" + Objects.toString(first, ""));
    }

    @Test
    void trimsAndAppliesNulls() {
        reading.options = new ReadOptions(null, null, null, null, null, List.of("NA", "-999"), false);
        Reading.Result result = reading.csv("a,b\n\u00a0x\t, 1 \n NA,-999\nnull, \n");
        assertThat(result.types()).isEqualTo("a text, b integer");
        assertThat(result.rows()).containsExactly("x|1", "|", "null|");
    }
}
