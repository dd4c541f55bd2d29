package org.starwright.source.text;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.starwright.engine.Engine;
import org.starwright.engine.Threads;
import org.starwright.engine.Workers;
import org.starwright.source.Part;
import org.starwright.source.part.FileFormat;
import org.starwright.source.part.FileRequest;
import org.starwright.source.part.ListedPart;
import org.starwright.source.part.TableHead;

/** Delimited text. The separator and the header are recognised from the first rows. */
public final class DelimitedFormat implements FileFormat {
    private static final String DELIMITERS = "\t;,|";
    private static final Pattern SEPARATOR_LINE = Pattern.compile("(?i)\"?sep=(.)\"?[,;\t|]*");
    private static final int MOST_HEAD_BYTES = 1 << 18;
    /** Enough to show which separators a file may have. */
    private static final int FIRST_BYTES = 1 << 14;

    private static final int LEAST_HEAD_ROWS = 5;

    @Override
    public Set<String> extensions() {
        return Set.of("csv", "tsv", "txt");
    }

    @Override
    public Part open(FileRequest request, Engine engine) {
        return open(request);
    }

    @Override
    public List<Part> openAll(List<FileRequest> requests, Engine engine) {
        return Threads.reading(FileRequest.bytes(requests))
                .run(requests.stream()
                        .<Workers.Task<Part>>map(request -> () -> open(request))
                        .toList());
    }

    private static Part open(FileRequest request) {
        try {
            return recognise(request);
        } catch (IOException e) {
            throw TextInput.failure(request, 0, e);
        }
    }

    private static Part recognise(FileRequest request) throws IOException {
        String start;
        try (InputStream bytes = TextInput.open(request).bytes()) {
            start = new String(bytes.readNBytes(FIRST_BYTES), StandardCharsets.ISO_8859_1);
        }
        refuseBinary(request, start);
        Matcher separatorLine = SEPARATOR_LINE.matcher(start.lines().findFirst().orElse(""));
        boolean announced = separatorLine.matches();
        Character stated = request.options().delimiter();
        String candidates = stated != null ? stated.toString() : announced ? separatorLine.group(1) : present(start);
        List<Reading> readings = new ArrayList<>();
        for (int index = 0; index < candidates.length(); index++) {
            readings.add(Reading.of(request, candidates.charAt(index), announced));
        }
        Reading best = readings.stream()
                .max(Comparator.comparing((Reading reading) -> reading.width() > 1)
                        .thenComparing(reading -> reading.delimiter() == '\t'
                                && request.extension().equals("tsv")
                                && reading.width() > 1)
                        .thenComparingDouble(Reading::evenness)
                        .thenComparingInt(reading -> -reading.head().index())
                        .thenComparingInt(Reading::width))
                .orElseThrow();
        if (best.width() <= 1 && stated == null && !announced) {
            // One column: a comma in a row is then a flaw, unless it is known to be a decimal mark.
            boolean commaIsText = request.extension().equals("tsv")
                    || Objects.equals(request.options().decimal(), ',');
            best = Reading.of(request, commaIsText ? '\t' : ',', false);
        }
        best.refuseFlawedHeader(request);
        return best.lines().isEmpty()
                ? ListedPart.empty(request.file().label())
                : new DelimitedPart(request, best.layout());
    }

    private static String present(String start) {
        String found = DELIMITERS
                .chars()
                .filter(delimiter -> start.indexOf(delimiter) >= 0)
                .mapToObj(Character::toString)
                .collect(Collectors.joining());
        return found.isEmpty() ? "," : found;
    }

    private static void refuseBinary(FileRequest request, String start) {
        if (start.startsWith("PK\3\4")
                || start.startsWith("\u00d0\u00cf\21\u00e0")
                || start.startsWith("PAR1\25")
                || start.startsWith("%PDF-")) {
            throw request.refusal(
                    0,
                    "the file is not text, but a workbook, an archive or another binary file.",
                    "Give it its true extension, such as .xlsx or .parquet, or save it as .csv or .xlsx.");
        }
        if (start.lines().findFirst().orElse("").indexOf(0) >= 0) {
            throw TextInput.wrongEncoding(request, 1);
        }
    }

    /**
     * The first rows as one separator splits them.
     *
     * @param flawedLines the lines that it cannot split
     */
    private record Reading(char delimiter, List<TableHead.Line> lines, List<Long> flawedLines, TableHead head) {
        static Reading of(FileRequest request, char delimiter, boolean announced) throws IOException {
            Integer headerRow = request.options().headerRow();
            long firstLine = Math.max(announced ? 2 : 1, headerRow == null ? 1 : headerRow);
            List<TableHead.Line> lines = new ArrayList<>();
            List<Long> flawed = new ArrayList<>();
            try (RecordScanner scanner =
                    new RecordScanner(TextInput.open(request).bytes(), delimiter)) {
                long bytes = 0;
                for (int rows = 0;
                        rows < (bytes < MOST_HEAD_BYTES ? TableHead.ROWS_NEEDED : LEAST_HEAD_ROWS)
                                && scanner.next(); ) {
                    if (scanner.line() < firstLine || scanner.isBlank()) {
                        continue;
                    }
                    if (!scanner.isUtf8()) {
                        throw TextInput.wrongEncoding(request, scanner.line());
                    }
                    if (scanner.flaw() == RecordScanner.Flaw.NONE) {
                        lines.add(new TableHead.Line(
                                scanner.line(), scanner.fields().values()));
                    } else {
                        flawed.add(scanner.line());
                    }
                    bytes += scanner.length();
                    rows++;
                }
            }
            return new Reading(
                    delimiter,
                    lines,
                    flawed,
                    lines.isEmpty() ? new TableHead(0, 0, List.of()) : TableHead.of(lines, headerRow != null));
        }

        int width() {
            return lines.isEmpty() ? 0 : header().cells().size();
        }

        TableHead.Line header() {
            return lines.get(head.index());
        }

        List<TableHead.Line> rows() {
            return lines.subList(Math.min(lines.size(), head.index() + 1), lines.size());
        }

        /** The share of rows that are as wide as the header. */
        double evenness() {
            long even = rows().stream()
                    .filter(row -> row.cells().size() >= head.columns().size() && row.reach() <= width())
                    .count();
            return (even + 1.0) / (rows().size() + flawedLines.size() + 1);
        }

        void refuseFlawedHeader(FileRequest request) {
            if (!flawedLines.isEmpty() && (lines.isEmpty() || flawedLines.get(0) < header().number())) {
                throw request.refusal(
                        flawedLines.get(0),
                        "the header cannot be read: it has a stray or unclosed quote, or is longer than 16 MB.",
                        "Mend the line, or name the header's line with read: { header_row: N }.");
            }
            if (lines.isEmpty() && request.options().headerRow() != null) {
                throw request.refusal(
                        0,
                        "the file ends before line " + request.options().headerRow() + ".",
                        "Check read: { header_row }.");
            }
            if (width() > FileRequest.MOST_COLUMNS) {
                throw request.tooManyColumns(header().number());
            }
        }

        /** An empty field past the header is allowed only if every row has it: in one row it is a shifted value's trace. */
        DelimitedLayout layout() {
            boolean trailing = !rows().isEmpty()
                    && rows().stream().allMatch(row -> row.cells().size() == width() + 1 && row.reach() <= width());
            return new DelimitedLayout(delimiter, header().number(), head, width(), width() + (trailing ? 1 : 0));
        }
    }
}
