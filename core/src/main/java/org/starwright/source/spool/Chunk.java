package org.starwright.source.spool;

import java.io.IOException;
import java.util.BitSet;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Statistics;
import org.starwright.sql.Column;

/** One Parquet column's values in the row group that is being filled. A row that is given no value has null. */
abstract class Chunk {
    private final BitSet absent = new BitSet();
    private int nextRow;
    private long written;

    /** The values in this row group. */
    int count;

    /** The values in the row groups written. */
    final long written() {
        return written;
    }

    /** Notes that a row has been given a value. */
    final void filled(int row) {
        if (row > nextRow) {
            absent.set(nextRow, row);
        }
        nextRow = row + 1;
        count++;
    }

    /** Its name, and the type that the engine finds in the file. */
    abstract Column column();

    abstract SchemaElement schema();

    abstract void writeValues(Pages.OfColumn pages, Statistics statistics) throws IOException;

    /** Writes the values and forgets them. */
    final void flush(Pages pages, int rows) throws IOException {
        absent.set(nextRow, rows);
        Statistics statistics = new Statistics().setNull_count(rows - count);
        writeValues(pages.new OfColumn(schema(), rows, absent, statistics), statistics);
        written += count;
        count = 0;
        nextRow = 0;
        absent.clear();
    }
}
