package org.starwright.source.stage;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.starwright.engine.FileScans;
import org.starwright.source.Part;
import org.starwright.source.part.Cells;
import org.starwright.source.part.Records;
import org.starwright.sql.Sql;
import org.starwright.sql.SqlType;

/** A temporary, flawless CSV file that carries rows from Java to the engine. Its first field is the row's part. */
final class Spool implements Records.Bytes, AutoCloseable {
    private static final int FLUSH_BYTES = 1 << 18;

    private final Path file;
    private final OutputStream output;
    private final List<String> columns;
    private final List<Integer> parts = new ArrayList<>();
    private final BitSet padded = new BitSet();
    private byte[] buffer = new byte[2 * FLUSH_BYTES];
    private byte[] partLabel = {};
    private int[] positions = {};
    private int length;
    private int column;
    private int longest;
    private boolean multiline;

    Spool(Path file, List<String> columns) throws IOException {
        this.file = file;
        this.columns = columns;
        this.output = Files.newOutputStream(file);
        output.write(("part" + ",field".repeat(columns.size()) + "\n").getBytes(StandardCharsets.UTF_8));
    }

    void startPart(int index, Part part) {
        parts.add(index);
        partLabel = String.valueOf(index).getBytes(StandardCharsets.UTF_8);
        positions = columns.stream().mapToInt(part.columns()::indexOf).toArray();
    }

    void write(Records row) throws IOException {
        int start = length;
        System.arraycopy(partLabel, 0, buffer, length, partLabel.length);
        length += partLabel.length;
        for (column = 0; column < positions.length; column++) {
            buffer[length++] = ',';
            if (positions[column] >= 0) {
                row.copyCell(positions[column], this);
            }
        }
        buffer[length++] = '\n';
        longest = Math.max(longest, length - start);
        if (length > FLUSH_BYTES) {
            output.write(buffer, 0, length);
            length = 0;
        }
    }

    @Override
    public void accept(byte[] bytes, int from, int to) {
        int room = length + 2 * (to - from) + positions.length + 4;
        if (room > buffer.length) {
            buffer = Arrays.copyOf(buffer, room + FLUSH_BYTES);
        }
        if (Cells.mayBePadded(bytes, from, to)) {
            padded.set(column);
        }
        byte[] target = buffer;
        int end = length;
        for (int at = from; at < to; at++) {
            byte current = bytes[at];
            if (current <= ','
                    && (current == ',' || current == '"' || current == '\n' || current == '\r' || current == 0)) {
                quote(bytes, from, to);
                return;
            }
            target[end++] = current;
        }
        length = end;
    }

    private void quote(byte[] bytes, int from, int to) {
        buffer[length++] = '"';
        for (int at = from; at < to; at++) {
            multiline |= bytes[at] == '\n' || bytes[at] == '\r';
            if (bytes[at] == '"') {
                buffer[length++] = '"';
            }
            buffer[length++] = bytes[at];
        }
        buffer[length++] = '"';
    }

    /** Valid once the spool is closed. */
    Scan scan(FileScans scans) {
        Map<String, Scan.Field> fields = new HashMap<>();
        for (int index = 0; index < columns.size(); index++) {
            fields.put(
                    columns.get(index), new Scan.Field(FileScans.field(index + 1), SqlType.TEXT, !padded.get(index)));
        }
        return new Scan(
                Sql.enclosed(scans.delimited(
                        List.of(file), new FileScans.Delimited(',', columns.size() + 1, multiline, longest))),
                parts.size() == 1 ? String.valueOf(parts.get(0)) : Sql.cast(FileScans.field(0), SqlType.INTEGER),
                parts,
                fields);
    }

    @Override
    public void close() throws IOException {
        try (output) {
            output.write(buffer, 0, length);
        }
    }
}
