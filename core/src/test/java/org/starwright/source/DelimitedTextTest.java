package org.starwright.source;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.starwright.engine.Row;
import org.starwright.model.ReadOptions;

class DelimitedTextTest extends ReadingTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "id,name\n1,a b\n2,c",
                "\ufeffID ; Name\r\n1 ; \"a b\" \r\n\r\n;\r\n2;c\r\n",
                "id\tname\r1\ta b\r2\tc\r",
                "id|name\n1|a b\r\n2|c\r",
                "sep=:\nid:name\n1:a b\n2:c\n",
                "Report\nid,name\n1,a b\n2,c\n",
                "Report, March\nid;name\n1;a b\n2;c\n",
                "\n\nReport,\nMarch,\n,\nid,name\n1,a b\n2,c\n,\n  \n",
                "id,name,\n1,a b,\n2,c\n",
                "id,name\n1,a b,\n2,c,\n",
                ",id,name\n,1,a b\n,2,c\n",
                "\"id\",\"name\"\n\"1\",\"a b\"\n\"\",\"\"\n\"2\",\"c\"\n\u001a"
            })
    void readsTheSameTableHoweverItWasSaved(String content) {
        Reading.Result result = reading.csv(content);
        assertThat(result.types()).isEqualTo("id integer, name text");
        assertThat(result.rows()).containsExactly("1|a b", "2|c");
        assertThat(result.bad()).isEmpty();
    }

    @Test
    void doesNotTakeAHeaderForATitle() {
        assertThat(reading.file("a.csv", "name\nBob\nSmith, John\n").columns()).containsExactly("name");
        assertThat(reading.file("b.csv", "name\nSmith, John\nBob\nDoe, Jane\n").columns())
                .containsExactly("name");
        assertThat(reading.file("c.csv", ",value\nleft,right\n").columns()).containsExactly("column_1", "value");
        assertThat(reading.file("d.csv", "a,b\nx,y,z,w\nq,r,s,t\n").columns()).containsExactly("a", "b");
        assertThat(reading.file("e.csv", "id,tags\n1,a;b\n2,c;d\n").columns()).containsExactly("id", "tags");
    }

    @Test
    void reportsFlawsAtTheirLinesAndKeepsTheOtherRows() {
        Reading.Result result = reading.csv("""
                id,note,size
                1,"two
                lines",5"
                2,short
                3,"never closed,1
                4,fine,2
                5,"a ""quote""\",3
                6,too,many,
                7,"x"y,4
                8,"opened,5
                9,fine,6
                10,closed here,7"
                11,"open at the end,8
                """);
        assertThat(result.rows())
                .containsExactly("1|two\nlines|5\"", "4|fine|2", "5|a \"quote\"|3", "9|fine|6", "10|closed here|7\"");
        assertThat(result.badLines()).containsExactly(4, 5, 8, 9, 10, 13);
        assertThat(result.bad().get(0)).contains("2 fields", "pad");
    }

    @Test
    void aTabSeparatedValueMayStartWithAQuotedWord() {
        assertThat(reading.csv("id\ttitle\n1\t\"Big\" Joe\n2\t\"a\tb\"\n").rows())
                .containsExactly("1|\"Big\" Joe", "2|a\tb");
    }

    @Test
    void aTypeGuessedFromASampleIsNotRemembered() {
        Part part = reading.file("t.csv", "a\n" + "1\n".repeat(3000) + "x\n");
        Staged sampled = reading.reader.stage(
                "things", List.of(part), reading.inputs(part), reading.options, Memory.NONE, false);
        assertThat(sampled.memory()).isEqualTo(Memory.NONE);
    }

    @Test
    void aLineOverTheLimitIsOneBadRow() {
        Reading.Result result =
                reading.csv("a,b\n1," + "x".repeat(17 << 20) + "\n2," + "y".repeat(3 << 20) + "\n3,z\n");
        assertThat(result.bad()).singleElement().asString().contains("t.csv:2", "16 MB");
        assertThat(result.rows()).extracting(String::length).containsExactly((3 << 20) + 2, 3);
    }

    @Test
    void followsTheOptions() {
        reading.options = new ReadOptions('§', Charset.forName("windows-1252"), 2, null, null, List.of(), true);
        Part part = reading.file("t.txt", "x§y§z\na§b\n€5§°\nZoë\n".getBytes(Charset.forName("windows-1252")));
        assertThat(reading.stage(part).rows()).containsExactly("€5|°", "Zoë|");
    }

    @Test
    void refusesWithTheTrueCause() {
        byte[] late = ("a,b\n" + "1,x\n".repeat(40_000) + "2,é\n").getBytes(StandardCharsets.ISO_8859_1);
        assertThatThrownBy(() -> reading.stage(reading.file("a.csv", late)))
                .hasMessageContainingAll("a.csv:40002", "things", "encoding");
        assertThatThrownBy(() -> reading.file("b.csv", "a,b\n".getBytes(StandardCharsets.UTF_16LE)))
                .hasMessageContaining("encoding");
        assertThatThrownBy(() -> reading.file("c.csv", "PK\3\4")).hasMessageContaining("not text");
        assertThatThrownBy(() -> reading.csv("\"a,b\n1,2\n")).hasMessageContainingAll("t.csv:1", "header");
        assertThatThrownBy(() -> reading.csv("a,".repeat(5000))).hasMessageContaining("4096 columns");
        assertThatThrownBy(() -> reading.file("d.csv.gz", new byte[] {0x1f, (byte) 0x8b, 8}))
                .hasMessageContainingAll("d.csv.gz", "cannot be read");
    }

    @Test
    void keepsManyFilesInOrderAndMatchesThemByName() {
        String many = "1,x\n".repeat(20_000);
        Reading.Result result = reading.stage(
                reading.file("it's [1]*.csv", "a,b\n" + many),
                reading.file("it's 1.csv", "a,b\r\n" + many.replace("\n", "\r\n") + "2,y\r\n"),
                reading.file("empty.csv", ""),
                reading.file("header.csv", "a,b\n"),
                reading.file("swapped.csv", "b;c;a\nz;;3\n"),
                reading.file("last.csv", "a,b\n" + many));
        assertThat(result.staged().partSizes()).containsExactly(20_000L, 20_001L, 0L, 0L, 1L, 20_000L);
        assertThat(result.rows().subList(40_000, 40_003)).containsExactly("2|y|", "3|z|", "1|x|");
        List<String> found = new ArrayList<>();
        result.staged()
                .locate(
                        new long[] {20_000, 40_001, 40_002},
                        (number, row) -> found.add(row.position() + " " + row.ordinal() + " " + row.cells()));
        assertThat(found)
                .containsExactly(
                        "it's [1]*.csv:20001 20000 {a=1, b=x}",
                        "it's 1.csv:20002 20001 {a=2, b=y}",
                        "swapped.csv:2 1 {b=z, a=3}");
    }

    @Test
    void rawRowsAreUntouchedText() {
        String select = reading.reader.raw(
                List.of(reading.file("a.csv", "a,b\n 01 ,x\n"), reading.file("b.csv", "c,a\ny,2\n")));
        assertThat(reading.engine.query(select))
                .extracting(Row::values)
                .containsExactly(Arrays.asList(" 01 ", "x", null), Arrays.asList("2", null, "y"));
    }

    @Test
    void stagesWithoutRowsPartsOrInputs() {
        Part part = reading.file("t.csv", "a,b\n1.5,x\n");
        Staged typesOnly = reading.reader.stage(
                "things", List.of(part), reading.inputs(part), reading.options, Memory.NONE, false);
        assertThat(typesOnly.rows().rows()).isZero();
        Staged nothing = reading.reader.stage(
                "things", List.of(), reading.inputs(part), reading.options, typesOnly.memory(), true);
        assertThat(new Reading.Result(reading.engine, nothing).types()).isEqualTo("a decimal(18,1), b text");
        assertThat(reading.reader
                        .stage("things", List.of(part), List.of(), reading.options, Memory.NONE, true)
                        .rows()
                        .rows())
                .isOne();
    }
}
