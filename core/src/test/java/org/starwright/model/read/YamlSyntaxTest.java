package org.starwright.model.read;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.starwright.error.StarwrightException;
import org.starwright.model.Model;
import org.starwright.model.Source;

class YamlSyntaxTest extends ProjectFixture {
    @Test
    void scalarsStayAsTyped() throws IOException {
        Source.InlineRow row = firstRow(
                read(
                        "tables: { t: { rows: [{ a: 007, b: 1.50, c: NO, d: ~, e: null, f: , g: 'null', h: !!str 1, i : }] } }"),
                "t");
        assertThat(row.values()).isEqualTo(Map.of("a", "007", "b", "1.50", "c", "NO", "g", "null", "h", "1"));
        assertThat(row.quoted()).containsExactlyInAnyOrder("g", "h");
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
    void aFileSavedOnWindowsReadsTheSame(String encoding) throws IOException {
        Model plain = read(fullModel());
        Files.writeString(
                project.resolve("starwright.yaml"),
                "\uFEFF" + fullModel().replace("\n", "\r\n"),
                Charset.forName(encoding));
        assertThat(read()).isEqualTo(plain);
    }

    @Test
    void anotherEncodingIsRefused() throws IOException {
        Files.writeString(project.resolve("starwright.yaml"), "description: café au lait", StandardCharsets.ISO_8859_1);
        assertRefused(this::read, "starwright.yaml", "UTF-8");
    }

    @Test
    void ownKeysWinOverMergedOnes() throws IOException {
        Model model = read("""
                tables:
                  a: &usual { file: a.csv, tolerate: 5 }
                  b: { file: b.csv, <<: *usual }
                  c: *usual
                """);
        assertThat(files(model, "b")).containsExactly("b.csv");
        assertThat(table(model, "b").rows().tolerance()).hasToString("5");
        assertThat(files(model, "c")).containsExactly("a.csv");
    }

    @Test
    void syntaxErrorsAreLocatedAndExplained() {
        assertRefused("tables:\n\tt: { file: a }", "starwright.yaml:2", "Indent with spaces");
        assertRefused(
                "tables:\n  t: { file: a }\n  t: { file: b }", "starwright.yaml:3", "duplicate", "starwright.yaml:2");
        assertRefused("tables:\n  t: { file: a\nviews: {}", "starts on line 2");
        assertRefused("tables:\n  t:\n    file: *.csv", "starwright.yaml:3", "quotes");
        assertRefused("tables:\n  t: { file: \"C:\\Users\\a.csv\" }", "starwright.yaml:2", "backslash");
        assertRefused("tables:\n  t: { file: ${name} }", "starwright.yaml:2", "\"${name}\"");
        assertRefused("tables:\n  t:\n    where: !active x", "starwright.yaml:3", "quotes");
        assertRefused("tables:\n  t: \u0001", "starwright.yaml:2", "U+0001");
        assertRefused("tables: {}\n---\nviews: {}", "starwright.yaml:2", "document");
    }

    @Test
    void aValueSplitAtItsCommaSaysToQuoteIt() {
        assertRefused("tables: { t: { file: a, columns: { x: decimal(12,2) } } }", "Quote", "\"decimal(12,2)\"");
        assertRefused("tables: { t: { file: a, columns: { x: { type: decimal(12, 2), round: true } } } }", "Quote");
        assertRefused("tables: { t: { rows: [{ price: 1,5 }] } }", "\"1,5\"");
    }

    @Test
    void limitsAreStated() {
        assertRefused("tables: " + "[".repeat(100_000), "50 levels");
        assertRefused("tables: &loop [*loop]", "50 levels");
        assertRefused("#".repeat(5 << 20), "4 MB");
        StringBuilder aliases = new StringBuilder("a0: &a0 [x, x]\n");
        StringBuilder variables = new StringBuilder("description: ${a40}\nvariables:\n  a0: x\n");
        for (int level = 1; level <= 40; level++) {
            aliases.append("a%1$s: &a%1$s [*a%2$s, *a%2$s]\n".formatted(level, level - 1));
            variables.append("  a%1$s: ${a%2$s}${a%2$s}\n".formatted(level, level - 1));
        }
        assertRefused(aliases.toString(), "too large");
        assertRefused(variables.toString(), "too large");
    }

    @Test
    void randomDamageGivesAModelOrALocatedError() throws IOException {
        String whole = fullModel();
        List<String> splinters = List.of(
                "", "", "{", "}", "[", "]", ",", ": ", "\n", "\t", "\"", "'", "*", "&", "!", "~", "${", "\\", "#", "- ",
                "? ", "%", ".");
        Random random = new Random(1);
        for (int attempt = 0; attempt < Integer.getInteger("attempts", 400); attempt++) {
            int start = random.nextInt(whole.length() - 12);
            String damaged = whole.substring(0, start)
                    + splinters.get(random.nextInt(splinters.size()))
                    + whole.substring(start + random.nextInt(12));
            try {
                assertThat(read(damaged).directory()).isEqualTo(project);
            } catch (StarwrightException e) {
                assertThat(e.getMessage()).as(damaged).containsPattern("^starwright.yaml:\\d+: ");
            }
        }
    }
}
