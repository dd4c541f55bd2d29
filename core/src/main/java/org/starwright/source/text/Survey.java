package org.starwright.source.text;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.LongStream;
import org.starwright.engine.FileScans;
import org.starwright.source.part.Block;
import org.starwright.source.part.Cells;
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
    private final Block block = new Block();
    private long rows;
    private int lineEnd;
    private int longest = RecordScanner.MOST_PLAIN_BYTES;
    private boolean multiline;
    private boolean flawless;

    private Survey(DelimitedLayout layout) {
        this.layout = layout;
    }

    static Optional<FlawlessFile> of(FileRequest request, DelimitedLayout layout) throws IOException {
        char delimiter = layout.delimiter();
        if (layout.headerLine() > 1 || delimiter > '~' || delimiter == ' ' || delimiter == '\\') {
            return Optional.empty();
        }
        Path path = request.file().path();
        long[] places = LongStream.iterate(
                        STRETCH_BYTES, place -> place < request.file().size(), place -> place + STRETCH_BYTES)
                .toArray();
        List<Survey> stretches = Span.cut(request, places).parallelStream()
                .map(span -> new Survey(layout).check(span))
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

    private Survey check(Span span) {
        try (RecordScanner scanner = new RecordScanner(span.open(), layout.delimiter())) {
            flawless = !span.isFirst() || (scanner.next() && isRegular(scanner) && !scanner.isMultiline());
            while (flawless && scanner.next()) {
                flawless = isRegular(scanner) && takeRow(scanner);
                if (flawless && layout.isTight() && rows >= FIRST_ROWS_SAMPLED && scanner.lineEnd() == lineEnd) {
                    takePlain(scanner);
                }
            }
        } catch (IOException e) {
            // Reading the file row by row meets the same failure, and words it.
            flawless = false;
        }
        return this;
    }

    private void takePlain(RecordScanner scanner) {
        block.reset(layout.headerFields());
        rows += scanner.takePlain(block, Math.floorMod(-rows, ROWS_PER_SAMPLE));
        int[] ends = block.ends();
        for (int field = 0; field < layout.headerFields(); field++) {
            for (int cell = field; cell < block.rows() * block.width(); cell += block.width()) {
                if (Cells.mayBePadded(block.bytes(), ends[cell] + 1, ends[cell + 1])) {
                    padded.set(field);
                }
            }
        }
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
