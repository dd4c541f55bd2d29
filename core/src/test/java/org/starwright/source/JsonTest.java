package org.starwright.source;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JsonTest extends ReadingTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "[{\"id\":1},{\"Full Name\":\"x\",\"id\":2}]",
                "\ufeff{\"meta\":{\"a\":[{}]},\"tags\":[1,[2]],\"errors\":[],\"data\":[{\"id\":1},{\"Full Name\":\"x\",\"id\":2}],\"n\":2}",
                "{\"id\":1}\r\n\r\n{\"Full Name\":\"x\",\"id\":2}\r\n",
                "{\n\"id\":1}\n{\n\"Full Name\":\"x\",\"id\":2}"
            })
    void findsTheRows(String content) {
        Reading.Result result = reading.stage(reading.file("t.json", content));
        assertThat(result.types()).isEqualTo("id integer, full_name text");
        assertThat(result.rows()).containsExactly("1|", "2|x");
    }

    @ParameterizedTest
    @ValueSource(strings = {"[\n{\"id\":1},\n{\"id\":2}\n]", "{\n\"id\":1\n}\n{\n\"id\":2\n}"})
    void aDocumentMayBeNamedAsLines(String content) {
        assertThat(reading.stage(reading.file("t.jsonl", content)).rows()).containsExactly("1", "2");
    }

    @Test
    void keepsValuesExact() {
        Reading.Result result = reading.stage(reading.file("t.jsonl", """
                {"n":0.12345678901234567890123,"m":1.234,"s":"12","d":"2024-03-04","b":true,"o":{"k":[1.10,"é"]},"e":1e2}"""));
        assertThat(result.types())
                .isEqualTo("n decimal(38,23), m decimal(18,3), s text, d date, b boolean, o text, e integer");
        assertThat(result.rows())
                .containsExactly("0.12345678901234567890123|1.234|12|2024-03-04|true|{\"k\":[1.10,\"é\"]}|100");
    }

    @Test
    void aFlawedLineIsOneBadRow() {
        Reading.Result result = reading.stage(reading.file(
                "t.jsonl", "{\"a\":1}\n{\"a\":\n[2]\n{\"a\":3,\"a\":4}\n" + "[".repeat(5000) + "\n{\"a\":5}"));
        assertThat(result.rows()).containsExactly("1", "5");
        assertThat(result.badLines()).containsExactly(2, 3, 4, 5);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5, 6})
    void plainLinesAreReadAsTheParserReadsThem(int seed) {
        Random random = new Random(seed);
        List<String> lines = Stream.generate(() -> line(random)).limit(4000).toList();
        String end = seed % 2 == 0 ? "\n" : "\r\n";
        List<List<Object>> readings = new ArrayList<>();
        // No line that starts with a tab is plain.
        for (String start : List.of(" ", "\t")) {
            reading.memory = Memory.NONE;
            Reading.Result result =
                    reading.stage(reading.file("t.jsonl", "{\"a\":1}" + end + start + String.join(end + start, lines)));
            assertThat(result.rows()).hasSizeGreaterThan(2000);
            readings.add(List.of(result.types(), result.rows(), result.bad()));
        }
        assertThat(readings.get(0)).isEqualTo(readings.get(1));
    }

    /** Mostly plain, but now and then with a rare key or value, or with one character changed. */
    private static String line(Random random) {
        List<String> rare = List.of(
                "null",
                "true",
                "false",
                "-0",
                "0.50",
                "1e3",
                "01",
                "1.",
                "-",
                "nul",
                "\"\"",
                "\" \"",
                "\"é\"",
                "\"a\\\"b\"",
                "[1]",
                "NaN");
        List<String> members = new ArrayList<>();
        for (String key : List.of("a", "long key of words", "c", "d" + random.nextInt(3))) {
            String usual =
                    key.equals("a") ? "" + random.nextInt(-9, 2000) : "\"" + "x".repeat(random.nextInt(20)) + "\"";
            if (random.nextInt(10) > 0) {
                members.add("\"" + key + (random.nextInt(9) == 0 ? "\" : " : "\":")
                        + (random.nextInt(25) == 0 ? rare.get(random.nextInt(rare.size())) : usual));
            }
        }
        if (random.nextInt(20) == 0) {
            Collections.shuffle(members, random);
        }
        if (random.nextInt(100) == 0) {
            members.add("\"c\":1");
        }
        StringBuilder line = new StringBuilder("{" + String.join(random.nextBoolean() ? "," : ", ", members) + "}");
        if (random.nextInt(20) == 0) {
            line.setCharAt(random.nextInt(line.length()), "{}\",:\\ 1\t".charAt(random.nextInt(9)));
        }
        return line.toString();
    }

    @Test
    void refusesAFlawedDocumentAtItsLine() {
        assertThatThrownBy(() -> reading.file("t.json", "[\n{\"a\":1},\n{\"a\" 2}]"))
                .hasMessageContainingAll("t.json:3", "not valid JSON");
        assertThatThrownBy(() -> reading.file("t.json", "{\"rows\":[{\"a\":1},"))
                .hasMessageContaining("not valid JSON");
        assertThatThrownBy(() -> reading.file("t.json", "{\"x\":[{}],\"y\":[{}]}"))
                .hasMessageContaining("x, y");
    }
}
