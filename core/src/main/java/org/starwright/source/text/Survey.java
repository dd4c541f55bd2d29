package org.starwright.source.text;

import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import org.starwright.engine.TextScans;
import org.starwright.source.part.Block;
import org.starwright.source.part.Cells;
import org.starwright.source.part.FileRequest;
import org.starwright.source.part.FlawlessFile;
import org.starwright.source.part.Stretch;

/** Checks a delimited file for anything that the engine might refuse or read otherwise than {@link RecordScanner}. */
final class Survey {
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

    private Survey(DelimitedLayout layout) {
        this.layout = layout;
    }

    static Optional<FlawlessFile> of(FileRequest request, DelimitedLayout layout) {
        char delimiter = layout.delimiter();
        Survey survey = new Survey(layout);
        if (layout.headerLine() > 1
                || delimiter > '~'
                || delimiter == ' '
                || delimiter == '\\'
                || !TextInput.isVerbatim(request)
                || !survey.passes(request)) {
            return Optional.empty();
        }
        return Optional.of(new FlawlessFile(
                request.file().path(),
                new TextScans.Layout(delimiter, layout.headerFields(), survey.multiline, survey.longest),
                layout.head().firstField(),
                survey.rows,
                survey.padded,
                survey.sample));
    }

    private boolean passes(FileRequest request) {
        try (RecordScanner scanner = RecordScanner.of(request, Stretch.WHOLE, layout.delimiter(), 1)) {
            boolean flawless = scanner.next() && isRegular(scanner) && !scanner.isMultiline();
            while (flawless && scanner.next()) {
                flawless = isRegular(scanner) && takeRow(scanner);
                if (flawless && layout.isTight() && rows >= FIRST_ROWS_SAMPLED && scanner.lineEnd() == lineEnd) {
                    takePlain(scanner);
                }
            }
            return flawless;
        } catch (IOException e) {
            throw request.unreadable(e);
        }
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
