package org.starwright.source.part;

import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Iterator;
import java.util.Map;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;
import org.starwright.error.Position;
import org.starwright.state.Json;

/** Reads the rows that {@link Recall} has written. */
final class RecalledRecords implements Records {
    private final RecalledPart part;
    private final Iterator<RecalledPart.Span> spans;
    private final Stretch.Extent extent;
    private DataInputStream bytes = new DataInputStream(InputStream.nullInputStream());
    private long rowsLeft;
    private Position position;
    private Map<String, String> cells = Map.of();
    private String text = "";

    RecalledRecords(RecalledPart part, Iterator<RecalledPart.Span> spans, Stretch.Extent extent) {
        this.part = part;
        this.spans = spans;
        this.extent = extent;
        this.position = new Position(part.label(), 0);
    }

    @Override
    public boolean next() {
        if (rowsLeft == 0 && !spans.hasNext()) {
            return false;
        }
        try {
            if (rowsLeft == 0) {
                RecalledPart.Span span = spans.next();
                bytes.close();
                bytes = new DataInputStream(new BufferedInputStream(part.depot().open(span.file(), span.from())));
                rowsLeft = span.rows();
            }
            rowsLeft--;
            position = new Position(readText(), bytes.readLong());
            cells = Json.readTexts(readText());
            text = readText();
            return true;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private String readText() throws IOException {
        byte[] encoded = new byte[bytes.readInt()];
        bytes.readFully(encoded);
        return new String(encoded, StandardCharsets.UTF_8);
    }

    @Override
    public Position position() {
        return position;
    }

    @Override
    public @Nullable String problem() {
        return null;
    }

    @Override
    public @Nullable String cell(int column) {
        return cells.get(part.columns().get(column));
    }

    @Override
    public String text() {
        return text;
    }

    @Override
    public Stretch.Extent extent() {
        return extent;
    }

    @Override
    public void close() {
        IOUtils.closeQuietly(bytes);
    }
}
