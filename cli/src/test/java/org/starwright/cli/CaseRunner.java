package org.starwright.cli;

import static org.assertj.core.api.Assertions.assertThat;

import de.siegmar.fastcsv.reader.CsvReader;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;

/** Performs the steps of a {@code .case} file in one folder. */
record CaseRunner(Path folder) {
    private static final Pattern STACK_TRACE = Pattern.compile("(?m)^\\s+at [\\w.$/]+\\(");
    private static final Pattern NUMBER = Pattern.compile("-?(0|[1-9]\\d*)(\\.\\d+)?");

    void run(Path file) throws IOException {
        List<CaseStep> steps = CaseStep.read(file);
        assertThat(steps).as("the steps of %s", file).isNotEmpty();
        for (CaseStep step : steps) {
            try {
                perform(step);
            } catch (AssertionError e) {
                throw new AssertionError(
                        "%s:%d: %s %s%n%s".formatted(file, step.line(), step.verb(), step.argument(), e.getMessage()));
            }
        }
    }

    private void perform(CaseStep step) throws IOException {
        switch (step.verb()) {
            case "file" -> write(step);
            case "copy" -> copy(step.words().get(0), folder.resolve(step.words().get(1)));
            case "remove" -> remove(folder.resolve(step.argument()));
            case "ok" -> expectPhrases(call(step.words(), 0).said(), step);
            case "fails" -> expectPhrases(call(step.words(), 1, 2).said(), step);
            case "invalid" -> expectPhrases(call(step.words(), 2).said(), step);
            case "rows" -> expectRows(List.of("sql", step.argument()), step);
            case "csv" -> expectRows(step.words(), step);
            case "contains" -> expectPhrases(contents(step.argument()), step);
            default -> throw new AssertionError("There is no such step.");
        }
    }

    private static void copy(String glob, Path destination) throws IOException {
        Files.createDirectories(destination);
        for (Path file : matching(Path.of(System.getProperty("cases.data", "src/test/data")), glob)) {
            Files.copy(file, destination.resolve(file.getFileName()), StandardCopyOption.REPLACE_EXISTING);
        }
    }

    private static void remove(Path file) throws IOException {
        PathUtils.delete(
                Sandbox.ENGINE != null && file.endsWith("warehouse.duckdb") ? file.resolveSibling("warehouse") : file);
    }

    private void write(CaseStep step) throws IOException {
        List<String> words = step.words();
        Map<String, String> options = words.stream()
                .skip(1)
                .map(word -> word.split("=", 2))
                .collect(Collectors.toMap(pair -> pair[0], pair -> pair[1]));
        assertThat(options.keySet()).isSubsetOf("encoding", "eol");
        Path file = folder.resolve(words.get(0));
        Files.createDirectories(file.getParent());
        String text = Sandbox.onTestedEngine(file, step.text("crlf".equals(options.get("eol")) ? "\r\n" : "\n"));
        String encoding = options.getOrDefault("encoding", "utf-8");
        if (encoding.equals("utf-8-sig")) {
            Files.writeString(file, "\uFEFF" + text);
        } else {
            Files.writeString(file, text, Charset.forName(encoding));
        }
    }

    private Outcome call(List<String> words, Integer... statuses) {
        Outcome outcome = Outcome.of(folder, words);
        assertThat(outcome.said()).doesNotContainPattern(STACK_TRACE);
        assertThat(outcome.status())
                .withFailMessage("exit status %d:%n%s", outcome.status(), outcome.said())
                .isIn(List.of(statuses));
        return outcome;
    }

    private static void expectPhrases(String text, CaseStep step) {
        step.body().forEach(phrase -> assertThat(text).containsIgnoringCase(phrase));
    }

    private void expectRows(List<String> words, CaseStep step) {
        List<String> asCsv =
                Stream.concat(words.stream(), Stream.of("--format", "csv")).toList();
        assertThat(rows(call(asCsv, 0).out()).skip(1).toList())
                .isEqualTo(rows(step.text("\n")).toList());
    }

    private static Stream<List<String>> rows(String csv) {
        return CsvReader.builder().skipEmptyLines(false).ofCsvRecord(csv).stream()
                .map(row -> row.getFields().stream().map(CaseRunner::byValue).toList());
    }

    /** Makes 2.50 equal 2.5, and midnight its date. 007 stays text. */
    private static String byValue(String cell) {
        return NUMBER.matcher(cell).matches()
                ? new BigDecimal(cell).stripTrailingZeros().toPlainString()
                : cell.replaceFirst(" 00:00:00$", "");
    }

    /** In the glob, {@code **} may also stand for no folder at all. */
    private static List<Path> matching(Path root, String glob) throws IOException {
        PathMatcher matcher = root.getFileSystem().getPathMatcher("glob:" + glob.replace("**/", "{**/,}"));
        try (Stream<Path> all = Files.walk(root)) {
            List<Path> files = all.filter(file -> Files.isRegularFile(file) && matcher.matches(root.relativize(file)))
                    .toList();
            assertThat(files).as("the files that match").isNotEmpty();
            return files;
        }
    }

    private String contents(String glob) throws IOException {
        StringJoiner text = new StringJoiner("\n");
        for (Path file : matching(folder, glob)) {
            text.add(new String(Files.readAllBytes(file), StandardCharsets.UTF_8));
        }
        return text.toString();
    }
}
