package org.starwright.model.read;

import org.starwright.model.Header;
import org.starwright.model.Loading;
import org.starwright.model.Rows;
import org.starwright.model.Table;
import org.starwright.model.shape.Shapes;
import org.starwright.model.shape.Value;

/** Reads {@code tables}. */
final class TableReader {
    static final Section SECTION = new Section(
            "tables",
            "Cleaned or derived tables, stored as NAME.",
            Shapes.fields("table")
                    .with(RowsReader.KEYS)
                    .with(LoadingReader.KEYS)
                    .with(TreeReader.TREE)
                    .with(Section.KEYS),
            "",
            TableReader::read);

    private TableReader() {}

    private static Table read(Header header, Value table) {
        Rows rows = RowsReader.read(table);
        Loading loading = LoadingReader.read(table, Loading.Mode.REPLACE);
        return new Table(header, rows, loading, TreeReader.read(table, loading.key()));
    }
}
