package org.starwright.spark.files;

import java.io.BufferedWriter;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.StringJoiner;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.io.output.CloseShieldOutputStream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.DataType;
import org.starwright.engine.Cluster;
import org.starwright.engine.FileWrites;
import org.starwright.engine.Row;
import org.starwright.spark.plan.Types;
import org.starwright.spark.tasks.WorkFolder;
import org.starwright.sql.Column;

/** Delimited text and JSON, laid out as DuckDB does. Gzip streams in a row read as one, so each piece is packed alone. */
public record TextParts(List<Column> columns, FileWrites.Form form) implements PartedFormat {
    private static final int BUFFER_BYTES = 1 << 16;

    private boolean isArray() {
        return form.kind() == FileWrites.Kind.JSON_ARRAY;
    }

    private boolean isJson() {
        return isArray() || form.kind() == FileWrites.Kind.JSON_LINES;
    }

    private char delimiter() {
        return form.kind() == FileWrites.Kind.TAB_SEPARATED ? '\t' : ',';
    }

    private String betweenRows() {
        return isArray() ? ",\n\t" : "\n";
    }

    @Override
    public long write(Iterator<InternalRow> rows, Path part) throws IOException {
        List<DataType> types =
                columns.stream().map(column -> Types.of(column.type())).toList();
        List<String> keys = columns.stream()
                .map(column -> Spellings.json(column.name()) + ":")
                .toList();
        long count = 0;
        try (Writer text = open(Files.newOutputStream(part))) {
            while (rows.hasNext()) {
                text.write(count++ == 0 ? "" : betweenRows());
                Row row = Types.read(rows.next(), types);
                text.write(isJson() ? object(keys, row) : line(row));
            }
        }
        return count;
    }

    private String object(List<String> keys, Row row) {
        StringJoiner object = new StringJoiner(",", "{", "}");
        for (int index = 0; index < keys.size(); index++) {
            object.add(keys.get(index)
                    + Spellings.json(row.get(index), columns.get(index).type()));
        }
        return object.toString();
    }

    private String line(Row row) {
        StringJoiner line = new StringJoiner(String.valueOf(delimiter()));
        for (int index = 0; index < columns.size(); index++) {
            line.add(Spellings.field(row.get(index), columns.get(index).type(), delimiter()));
        }
        return line.toString();
    }

    @Override
    public void join(WorkFolder folder, List<Cluster.Deposit> parts, OutputStream file) throws IOException {
        String head =
                isArray() ? "[\n\t" : isJson() ? "" : line(new Row(new ArrayList<>(Column.names(columns)))) + "\n";
        String before = (form.marked() ? FileWrites.Form.MARK : "") + head;
        for (Cluster.Deposit part : parts) {
            put(before, file);
            try (InputStream bytes = folder.open(part, 0)) {
                bytes.transferTo(file);
            }
            before = betweenRows();
        }
        put(isArray() ? "\n]\n" : "\n", file);
    }

    private void put(String piece, OutputStream file) throws IOException {
        try (Writer text = open(CloseShieldOutputStream.wrap(file))) {
            text.write(piece);
        }
    }

    private Writer open(OutputStream bytes) throws IOException {
        return new BufferedWriter(
                new OutputStreamWriter(
                        form.gzipped() ? new GZIPOutputStream(bytes, BUFFER_BYTES) : bytes, StandardCharsets.UTF_8),
                BUFFER_BYTES);
    }
}
