package org.starwright.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One step of a {@code .case} file: a line {@code --- VERB ARGUMENT} and the lines up to the next such.
 *
 * @param line where it begins, from 1
 */
record CaseStep(int line, String verb, String argument, List<String> body) {
    private static final String MARK = "--- ";
    private static final Pattern PIECE =
            Pattern.compile("'([^']*)'|\"((?:\\\\.|[^\"\\\\])*+)\"|\\\\(.)|([^\\s'\"\\\\]+)");
    private static final Pattern WORD = Pattern.compile("(?:" + PIECE.pattern() + ")+");

    /** What comes before the first step is a comment. */
    static List<CaseStep> read(Path file) throws IOException {
        List<CaseStep> steps = new ArrayList<>();
        List<String> body = new ArrayList<>();
        List<String> lines = Files.readAllLines(file);
        for (int index = 0; index < lines.size(); index++) {
            String line = lines.get(index);
            if (line.startsWith(MARK)) {
                String[] parts = line.substring(MARK.length()).split(" ", 2);
                body = new ArrayList<>();
                steps.add(new CaseStep(index + 1, parts[0], parts.length > 1 ? parts[1] : "", body));
            } else {
                body.add(line);
            }
        }
        return steps;
    }

    /** The argument, split as a shell would. */
    List<String> words() {
        return WORD.matcher(argument)
                .results()
                .map(word -> PIECE.matcher(word.group())
                        .results()
                        .map(CaseStep::unquoted)
                        .collect(Collectors.joining()))
                .toList();
    }

    String text(String lineEnd) {
        return body.stream().map(line -> line + lineEnd).collect(Collectors.joining());
    }

    private static String unquoted(MatchResult piece) {
        if (piece.group(2) != null) {
            return piece.group(2).replaceAll("\\\\([\"\\\\])", "$1");
        }
        return Stream.of(piece.group(1), piece.group(3), piece.group(4))
                .filter(Objects::nonNull)
                .findFirst()
                .orElseThrow();
    }
}
