package org.starwright.spark.tasks;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.StringArrayHandler;
import java.io.IOException;
import java.io.Serializable;
import java.net.URI;
import java.util.Iterator;
import java.util.stream.Stream;
import org.apache.commons.io.input.BoundedInputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.Path;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.function.FlatMapFunction;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.unsafe.types.UTF8String;
import org.apache.spark.util.SerializableConfiguration;
import org.apache.spark.util.TaskCompletionListener;

/**
 * Whole records of a flawless delimited file.
 *
 * @param index the file's place among those that are read together
 * @param from the first byte; the split that starts at 0 has the header
 */
public record CsvSplit(URI file, long index, long from, long to, char delimiter, int fields) implements Serializable {
    /** Each row has the file's index, and then its fields, null if empty. The caller closes the stream. */
    public Stream<InternalRow> rows(Configuration hadoop) throws IOException {
        Path path = new Path(file);
        FSDataInputStream bytes = path.getFileSystem(hadoop).open(path);
        bytes.seek(from);
        return CsvReader.builder()
                .fieldSeparator(delimiter)
                .detectBomHeader(from == 0)
                .build(
                        StringArrayHandler.of(),
                        BoundedInputStream.builder()
                                .setInputStream(bytes)
                                .setMaxCount(to - from)
                                .get())
                .stream()
                .skip(from == 0 ? 1 : 0)
                .map(this::row);
    }

    private InternalRow row(String[] cells) {
        Object[] values = new Object[fields + 1];
        values[0] = index;
        for (int field = 0; field < fields; field++) {
            if (!cells[field].isEmpty()) {
                values[field + 1] = UTF8String.fromString(cells[field]);
            }
        }
        return new GenericInternalRow(values);
    }

    /** The rows for the running task, whose end closes the file. */
    public Iterator<InternalRow> rowsForTask(Configuration hadoop) throws IOException {
        Stream<InternalRow> rows = rows(hadoop);
        TaskContext.get().addTaskCompletionListener((TaskCompletionListener) task -> rows.close());
        return rows.iterator();
    }

    /** Reads splits on an executor. */
    public record Reader(SerializableConfiguration hadoop) implements FlatMapFunction<CsvSplit, InternalRow> {
        @Override
        public Iterator<InternalRow> call(CsvSplit split) throws IOException {
            return split.rowsForTask(hadoop.value());
        }
    }
}
