package org.starwright.source.text;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;
import org.starwright.error.Position;
import org.starwright.source.part.Block;
import org.starwright.source.part.FileRequest;
import org.starwright.source.part.Records;
import org.starwright.source.part.Stretch;

/** The rows under a delimited file's header. */
final class DelimitedRecords implements Records {
    private final FileRequest request;
    private final DelimitedLayout layout;
    private final RecordScanner scanner;
    private final int firstField;
    private final int endField;
    private final long headerLine;
    private final Block skipped = new Block();

    DelimitedRecords(FileRequest request, DelimitedLayout layout, Stretch stretch) {
        this.request = request;
        this.layout = layout;
        this.headerLine = stretch.isFirst() ? layout.headerLine() : 0;
        this.scanner = RecordScanner.of(request, stretch, layout.delimiter(), headerLine);
        this.firstField = layout.head().firstField();
        this.endField = layout.endField();
    }

    @Override
    public boolean next() {
        try {
            while (scanner.next()) {

                if (scanner.line() <= headerLine || scanner.isBlank()) {
                    continue;
                }
                if (!scanner.isUtf8()) {
                    throw TextInput.wrongEncoding(request, scanner.line());
                }
                if (scanner.isMultiline() && scanner.fields().count() != endField && swallowsRow()) {
                    scanner.keepFirstLine(RecordScanner.Flaw.UNCLOSED_QUOTE);
                }
                return true;
            }

            return false;
        } catch (IOException e) {
            throw TextInput.failure(request, 0, e);
        }
    }

    @Override
    public Stretch.Extent extent() {
        return scanner.extent();
    }

    @Override
    public int takePlain(Block block, long most) {
        return layout.isTight() && scanner.line() > headerLine ? scanner.takePlain(block, most) : 0;
    }

    @Override
    public long skip(long most) {
        skipped.reset(endField);
        return takePlain(skipped, most);
    }

    /** Whether a record of the wrong width ran on into a line that is a row by itself. */
    private boolean swallowsRow() throws IOException {
        if (scanner.fields().count() > endField && problem() == null) {
            return false;
        }
        byte[] second = scanner.text()
                .lines()
                .skip(1)
                .filter(line -> !line.isBlank())
                .findFirst()
                .orElse("")
                .getBytes(StandardCharsets.UTF_8);
        try (RecordScanner alone = new RecordScanner(new ByteArrayInputStream(second), layout.delimiter())) {
            return alone.next() && alone.fields().count() == endField;
        }
    }

    @Override
    public Position position() {
        return new Position(request.file().label(), scanner.line());
    }

    @Override
    public @Nullable String problem() {
        return scanner.flaw() == RecordScanner.Flaw.NONE ? widthProblem() : scanner.flaw().explanation;
    }

    @Override
    public @Nullable String doubt() {
        return scanner.looksLikeSeveralRows()
                ? "a quoted value runs on over lines that each look like a row, and they are read as one. If they are rows, remove the stray quotes."
                : null;
    }

    private @Nullable String widthProblem() {
        int fields = scanner.fields().count();
        if (fields > layout.mostFields()) {
            return width() + " Quote any value that holds the delimiter, or state it with read: { delimiter }."
                    + (layout.headerFields() == 1 ? " For decimal commas, set read: { decimal: \",\" }." : "");
        }
        if (fields < endField && !request.options().pad()) {
            return width() + " To accept short rows, set read: { pad: true }.";
        }
        return scanner.fields().areBlank(endField, fields) && scanner.fields().areBlank(0, Math.min(fields, firstField))
                ? null
                : "the row has a value in a column that the header does not name. Name the column.";
    }

    private String width() {
        return "the row has %s field%s, and the header has %s."
                .formatted(scanner.fields().count(), scanner.fields().count() == 1 ? "" : "s", layout.headerFields());
    }

    @Override
    public @Nullable String cell(int column) {
        return firstField + column < scanner.fields().count() ? scanner.fields().value(firstField + column) : null;
    }

    @Override
    public void copyCell(int column, Bytes sink) {
        if (firstField + column < scanner.fields().count()) {
            scanner.fields().copy(firstField + column, sink);
        }
    }

    @Override
    public String text() {
        return scanner.text();
    }

    @Override
    public void close() {
        try {
            scanner.close();
        } catch (IOException e) {
            throw request.unreadable(e);
        }
    }
}
