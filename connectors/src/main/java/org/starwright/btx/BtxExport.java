package org.starwright.btx;

import com.scudata.common.RQException;
import com.scudata.dm.BFileWriter;
import com.scudata.dm.Context;
import com.scudata.dm.DataStruct;
import com.scudata.dm.FileObject;
import com.scudata.dm.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.starwright.engine.Row;
import org.starwright.export.ExportFormat;
import org.starwright.model.Export;
import org.starwright.sql.Column;

/** Writes BTX files with esProc's own writer, a block of rows at a time. */
public final class BtxExport implements ExportFormat {
    private static final int BLOCK_VALUES = 100_000;

    @Override
    public Export.Format format() {
        return Export.Format.BTX;
    }

    @Override
    public Writer open(Path file, String name, List<Column> columns, ZoneId zone) {
        return new Blocks(file, Column.names(columns).toArray(String[]::new), zone);
    }

    private static final class Blocks implements Writer {
        private final Path path;
        private final String[] fields;
        private final ZoneId zone;
        private Table block;

        Blocks(Path path, String[] fields, ZoneId zone) {
            this.path = path;
            this.fields = fields;
            this.zone = zone;
            this.block = new Table(fields);
        }

        @Override
        public void write(Row row) throws IOException {
            @Nullable Object[] values = new Object[fields.length];
            Arrays.setAll(values, index -> BtxValues.stored(row.get(index), fields[index], zone));
            block.newLast(values);
            if (block.length() * fields.length >= BLOCK_VALUES) {
                flush();
            }
        }

        private void flush() throws IOException {
            try {
                FileObject file = new FileObject(path.toString());
                if (block.length() > 0) {
                    // Appended, with the block index by which esProc reads a file in parallel.
                    new BFileWriter(file, "az").export(block, null, null, new Context());
                } else if (!Files.exists(path)) {
                    // For no rows, export would write no file.
                    BFileWriter header = new BFileWriter(file, null);
                    header.prepareWrite(new DataStruct(fields), false);
                    header.close();
                }
            } catch (RQException e) {
                throw new IOException(e.getMessage(), e);
            }
            block = new Table(fields);
        }

        @Override
        public void finish() throws IOException {
            flush();
        }

        @Override
        public void close() {}
    }
}
