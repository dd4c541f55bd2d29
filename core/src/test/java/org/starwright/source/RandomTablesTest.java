package org.starwright.source;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.lifecycle.AfterProperty;
import net.jqwik.api.lifecycle.BeforeProperty;
import org.apache.commons.io.file.PathUtils;
import org.starwright.error.StarwrightException;
import org.starwright.model.ReadOptions;
import org.starwright.sql.Values;

class RandomTablesTest {
    private static final List<String> DATES = List.of(
            "yyyy-MM-dd",
            "yyyy/M/d",
            "dd.MM.yyyy",
            "d/M/yyyy",
            "M/d/yyyy",
            "MM-dd-yyyy",
            "d-MMM-yyyy",
            "MMMM d, yyyy",
            "EEE d MMM yyyy");
    private static final List<String> TIMES = List.of(" HH:mm:ss", " h:mm:ss a", "'T'HH:mm:ss.SSS", " H:mm:ss'Z'");
    private static final List<String> LETTERS =
            List.of("a", "Z", "ë", "語", "😀", " ", ",", ";", "|", "\t", "\"", "'", "\n", "\r\n", "\\", "#", "0");

    private Path folder;
    private Reading reading;

    @BeforeProperty
    void open() throws IOException {
        folder = Files.createTempDirectory("tables");
        reading = new Reading(folder);
    }

    @AfterProperty
    void close() throws IOException {
        reading.close();
        PathUtils.deleteDirectory(folder);
    }

    @Property(tries = 60, seed = "1", shrinking = ShrinkingMode.OFF)
    void aTableIsReadBackInEverySpelling(@ForAll long seed) throws IOException {
        Saved saved = new Saved(new Random(seed));
        reading.memory = Memory.NONE;
        Reading.Result result = reading.stage(reading.file("t.csv", saved.bytes()));
        assertThat(result.types())
                .isEqualTo("id integer, amount decimal(18,2), day date, seen timestamp, paid boolean, note text");
        assertThat(result.bad()).isEmpty();
        assertThat(result.cells()).isEqualTo(saved.expected);
    }

    @Property(tries = 100, seed = "2", shrinking = ShrinkingMode.OFF)
    void damageGivesLocatedErrorsAndLeavesTheTransactionUsable(@ForAll long seed) throws IOException {
        Random random = new Random(seed);
        byte[] bytes = new Saved(random).bytes();
        for (int damage = random.nextInt(3); damage >= 0; damage--) {
            bytes[random.nextInt(bytes.length)] =
                    random.nextBoolean() ? (byte) random.nextInt() : (byte) "\"\r\n,;\0 ".charAt(random.nextInt(7));
        }
        reading.memory = Memory.NONE;
        try {
            Part part = reading.file(
                    "t.csv", random.nextInt(5) == 0 ? Arrays.copyOf(bytes, random.nextInt(bytes.length)) : bytes);
            assertThat(reading.stage(part).bad()).allMatch(message -> message.matches("(?s)t\\.csv:\\d+ .+"));
        } catch (StarwrightException refusal) {
            assertThat(refusal).hasMessageStartingWith("t.csv");
        }
        assertThat(reading.engine.count("(SELECT 1)")).isOne();
    }

    /** The engine reads a large file in place, and Java reads it to locate rows: both must see the same. */
    @Property(tries = 100, seed = "3", shrinking = ShrinkingMode.OFF)
    void stagedRowsAreTheRowsThatAreLocated(@ForAll long seed) {
        Random random = new Random(seed);
        String end = pick(random, List.of("\n", "\r\n", "\r"));
        List<String> fields = List.of(
                "",
                "x",
                "x y",
                " x",
                "x ",
                "\"\"",
                "\"x\"",
                "\"x,\"\"\"",
                "\"x\ny\"",
                "\"\r\"",
                "\"x\r\n\"",
                "é",
                "\t",
                "\"\0\"",
                "\\",
                "#",
                "x\"",
                "\"",
                "\r",
                "\n");
        String plain = ("some words,more words,and the last words" + end).repeat(850);
        String odd = Stream.generate(() ->
                        Stream.generate(() -> pick(random, fields)).limit(3).collect(Collectors.joining(",")) + end)
                .limit(1 + random.nextInt(2))
                .collect(Collectors.joining());
        reading.declare("a", "text").declare("b", "text").declare("c", "text");
        Reading.Result result = reading.csv("a,b,c" + end + plain + plain + odd + (random.nextBoolean() ? plain : ""));
        List<List<String>> located = new ArrayList<>();
        result.staged()
                .locate(
                        LongStream.rangeClosed(1, result.staged().rows().rows()).toArray(),
                        (number, row) -> located.add(Stream.of("a", "b", "c")
                                .map(column ->
                                        row.cells().getOrDefault(column, "").replaceAll("^\\s+|\\s+$", ""))
                                .toList()));
        assertThat(result.cells()).isEqualTo(located);
    }

    @Property(tries = 20, seed = "4", shrinking = ShrinkingMode.OFF)
    void aNumberConvertsExactlyOrNotAtAll(@ForAll long seed) {
        Random random = new Random(seed);
        int digits = 1 + random.nextInt(38);
        int scale = Math.min(37, random.nextInt(digits + 1));
        List<BigDecimal> numbers = Stream.generate(
                        () -> new BigDecimal(new BigInteger(random.nextInt(120), random), random.nextInt(45) - 8))
                .map(number -> random.nextBoolean() ? number : number.negate())
                .limit(300)
                .toList();
        reading.options = new ReadOptions(null, null, null, null, '.', List.of(), false);
        reading.declare("v", "decimal(" + digits + "," + scale + ")");
        Reading.Result result = reading.csv(numbers.stream()
                .map(number -> random.nextBoolean() ? number.toString() : number.toPlainString())
                .collect(Collectors.joining("\n", "v\n", "")));
        assertThat(result.rows())
                .isEqualTo(numbers.stream()
                        .filter(number -> number.stripTrailingZeros().scale() <= scale)
                        .map(number -> number.setScale(scale, RoundingMode.UNNECESSARY))
                        .filter(number -> number.precision() <= digits)
                        .map(BigDecimal::toPlainString)
                        .toList());
    }

    private static <T> T pick(Random random, List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    /** A random table, saved in a random spelling. */
    private static final class Saved {
        final List<List<String>> expected = new ArrayList<>();
        private final StringBuilder text = new StringBuilder();
        private final Random random;
        private final String delimiter;
        private final String end;
        private final boolean quoteAll;

        Saved(Random random) {
            this.random = random;
            delimiter = pick(random, List.of(",", ";", "\t", "|"));
            end = pick(random, List.of("\n", "\r\n", "\r"));
            quoteAll = random.nextInt(4) == 0;
            text.append(pick(
                    random,
                    List.of(
                            "",
                            "",
                            "",
                            "sep=" + delimiter + end,
                            "Report" + end + end,
                            "Report" + delimiter.repeat(5) + end)));
            write(List.of("ID", "Amount", " day", "Seen ", "Paid?", "note"));
            DecimalFormat amounts = new DecimalFormat(
                    pick(random, List.of("0.00", "#,##0.00")),
                    DecimalFormatSymbols.getInstance(pick(random, List.of(Locale.US, Locale.GERMANY, Locale.FRANCE))));
            String date = pick(random, DATES);
            DateTimeFormatter days = DateTimeFormatter.ofPattern(date, Locale.US);
            DateTimeFormatter times = DateTimeFormatter.ofPattern(date + pick(random, TIMES), Locale.US);
            List<String> flags = pick(random, List.of(List.of("true", "false"), List.of("Yes", "No")));
            int rows = random.nextInt(3) == 0 ? 1200 : 1 + random.nextInt(10);
            for (int id = 1; id <= rows; id++) {
                BigDecimal amount = BigDecimal.valueOf(random.nextInt() >> random.nextInt(30), 2);
                LocalDateTime seen = LocalDate.of(
                                1950 + random.nextInt(99),
                                1 + random.nextInt(12),
                                id == rows ? 28 : 1 + random.nextInt(28))
                        .atTime(LocalTime.ofSecondOfDay(random.nextInt(86_400)));
                boolean paid = random.nextBoolean();
                String note = Stream.generate(() -> pick(random, LETTERS))
                        .limit(random.nextInt(5))
                        .collect(Collectors.joining("", "<", ">"));
                write(List.of(
                        "" + id,
                        amounts.format(amount),
                        days.format(seen),
                        times.format(seen),
                        flags.get(paid ? 0 : 1),
                        note));
                expected.add(Stream.of(id, amount, seen.toLocalDate(), seen, paid, note)
                        .map(Values::text)
                        .toList());
                text.append(random.nextInt(20) == 0 ? end : "");
            }
        }

        private void write(List<String> cells) {
            text.append(cells.stream()
                    .map(cell -> quoteAll || cell.contains(delimiter) || cell.contains("\"") || cell.contains("\n")
                            ? '"' + cell.replace("\"", "\"\"") + '"'
                            : cell)
                    .collect(Collectors.joining(delimiter, "", end)));
        }

        byte[] bytes() throws IOException {
            String encoding = pick(random, List.of("UTF-8", "UTF-8", "UTF-8", "UTF-16LE", "UTF-16BE"));
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            try (OutputStream output = random.nextInt(5) == 0 ? new GZIPOutputStream(bytes) : bytes) {
                output.write(
                        ((encoding.equals("UTF-8") && random.nextBoolean() ? "" : "\ufeff") + text).getBytes(encoding));
            }
            return bytes.toByteArray();
        }
    }
}
