package org.starwright.source.text;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.commons.io.input.BoundedInputStream;
import org.starwright.engine.FileScans;
import org.starwright.source.part.FileRequest;
import org.starwright.source.part.FlawlessFile;

/**
 * Checks one stretch of a delimited file for anything that the engine might refuse or read otherwise than {@link
 * RecordScanner}. Stretches start after a line feed; if that lies inside quotes, the stretch before ends in a flaw.
 */
final class Survey {
    private static final long STRETCH_BYTES = 16 << 20;
    private static final int ROWS_PER_SAMPLE = 4099;
    private static final int FIRST_ROWS_SAMPLED = 20;

    private final DelimitedLayout layout;
    private final BitSet padded = new BitSet();
    private final List<List<String>> sample = new ArrayList<>();
    private long rows;
    private int lineEnd;
    private int longest = RecordScanner.MOST_SKIPPED_BYTES;
    private boolean multiline;
    private boolean flawless;

    private Survey(DelimitedLayout layout) {
        this.layout = layout;
    }

    static Optional<FlawlessFile> of(FileRequest request, DelimitedLayout layout) throws IOException {
        TextInput input = TextInput.open(request);
        input.bytes().close();
        char delimiter = layout.delimiter();
        if (!input.verbatim() || layout.headerLine() > 1 || delimiter > '~' || delimiter == ' ' || delimiter == '\\') {
            return Optional.empty();
        }
        Path path = request.file().path();
        List<Long> cuts = cuts(path, input.skipped());
        List<Survey> stretches = IntStream.range(1, cuts.size())
                .parallel()
                .mapToObj(index -> new Survey(layout).check(path, cuts.get(index - 1), cuts.get(index), index == 1))
                .toList();
        if (stretches.isEmpty()
                || !stretches.stream()
                        .allMatch(stretch -> stretch.flawless && stretch.hasLineEnd(stretches.get(0).lineEnd))) {
            return Optional.empty();
        }
        BitSet padded = new BitSet();
        stretches.forEach(stretch -> padded.or(stretch.padded));
        return Optional.of(new FlawlessFile(
                path,
                new FileScans.Delimited(
                        delimiter,
                        layout.headerFields(),
                        stretches.stream().anyMatch(stretch -> stretch.multiline),
                        stretches.stream()
                                .mapToInt(stretch -> stretch.longest)
                                .max()
                                .orElse(0)),
                layout.head().firstField(),
                stretches.stream().mapToLong(stretch -> stretch.rows).sum(),
                padded,
                stretches.stream().flatMap(stretch -> stretch.sample.stream()).toList()));
    }

    private static List<Long> cuts(Path path, long first) throws IOException {
        List<Long> cuts = new ArrayList<>();
        long size = Files.size(path);
        for (long cut = first; cut < size; ) {
            cuts.add(cut);
            cut += STRETCH_BYTES;
            try (InputStream rest = new BufferedInputStream(from(path, cut))) {
                for (int current = 0; current != '\n' && current >= 0; cut++) {
                    current = rest.read();
                }
            }
        }
        cuts.add(size);
        return cuts;
    }

    @SuppressWarnings("resource")
    private static InputStream from(Path path, long offset) throws IOException {
        return Channels.newInputStream(FileChannel.open(path).position(offset));
    }

    private Survey check(Path path, long from, long to, boolean hasHeader) {
        try (RecordScanner scanner = new RecordScanner(
                BoundedInputStream.builder()
                        .setInputStream(from(path, from))
                        .setMaxCount(to - from)
                        .get(),
                layout.delimiter())) {
            flawless = !hasHeader || (scanner.next() && isRegular(scanner) && !scanner.isMultiline());
            while (flawless && scanner.next()) {
                flawless = isRegular(scanner) && takeRow(scanner);
                if (flawless && layout.isTight() && rows >= FIRST_ROWS_SAMPLED && scanner.lineEnd() == lineEnd) {
                    rows += scanner.skipPlain(layout.headerFields(), Math.floorMod(-rows, ROWS_PER_SAMPLE));
                }
            }
        } catch (IOException e) {
            // Reading the file row by row meets the same failure, and words it.
            flawless = false;
        }
        return this;
    }

    private boolean isRegular(RecordScanner record) {
        if (lineEnd == 0) {
            lineEnd = record.lineEnd();
        }
        longest = Math.max(longest, record.length());
        multiline |= record.isMultiline();
        return record.fields().isStandard()
                && (record.lineEnd() == 0 || record.lineEnd() == lineEnd)
                && record.isUtf8();
    }

    private boolean hasLineEnd(int expected) {
        return lineEnd == 0 || lineEnd == expected;
    }

    private boolean takeRow(RecordScanner record) {
        int fields = record.fields().count();
        if (record.length() == 0) {
            return layout.headerFields() > 1;
        }
        int firstField = layout.head().firstField();
        int endField = layout.endField();
        if (fields != layout.headerFields()
                || record.isBlank()
                || record.looksLikeSeveralRows()
                || !record.fields().areBlank(0, firstField)
                || !record.fields().areBlank(endField, fields)) {
            return false;
        }
        for (int field = firstField; field < endField; field++) {
            if (record.fields().mayBePadded(field)) {
                padded.set(field);
            }
        }
        if (rows < FIRST_ROWS_SAMPLED || rows % ROWS_PER_SAMPLE == 0) {
            sample.add(record.fields().values().subList(firstField, endField));
        }
        rows++;
        return true;
    }
}
