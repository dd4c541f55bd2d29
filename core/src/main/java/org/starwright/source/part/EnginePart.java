package org.starwright.source.part;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.starwright.engine.FileScans;
import org.starwright.engine.Scratch;
import org.starwright.error.Position;
import org.starwright.source.Part;
import org.starwright.sql.Column;
import org.starwright.sql.ColumnNames;
import org.starwright.sql.Sql;
import org.starwright.sql.SqlType;

/**
 * A part whose rows the engine has, with its own types.
 *
 * @param query its first columns are {@code typed}, under any names
 * @param recognise whether its text columns get types as a text file's do
 * @param repeatable whether the query gives the same rows in the same order each time
 * @param file the Parquet file that it is, which must keep to remembered types
 */
public record EnginePart(
        Position position,
        String query,
        List<Column> typed,
        boolean recognise,
        boolean repeatable,
        @Nullable Parquet file)
        implements Part {
    /** A Parquet file, and its columns as it has them. */
    public record Parquet(Path path, List<Column> columns) {}

    /** Gives the described columns their normalized names. */
    public static EnginePart of(
            Position position, String query, List<Column> described, boolean recognise, @Nullable Parquet file) {
        List<String> names = ColumnNames.ofHeader(Column.names(described));
        List<Column> typed = IntStream.range(0, names.size())
                .mapToObj(index ->
                        new Column(names.get(index), described.get(index).type()))
                .toList();
        return new EnginePart(position, query, typed, recognise, file != null, file);
    }

    /** The same rows, read from a table that holds them. */
    public EnginePart storedIn(Scratch table) {
        return new EnginePart(position, "SELECT * FROM " + table, typed, recognise, true, file);
    }

    /** A query of its shape, under its column names and ready for a FROM clause. */
    public String relation(String select) {
        // Spark wants a name for every column, and a file's query ends with the file's index.
        String index = file == null ? "" : ", " + FileScans.FILE;
        return "%s AS source_rows(%s%s)".formatted(Sql.enclosed(select), Sql.names(columns()), index);
    }

    public Optional<SqlType> typeOf(String column) {
        return typed.stream()
                .filter(own -> own.name().equals(column))
                .map(Column::type)
                .findFirst();
    }

    @Override
    public String label() {
        return position.toString();
    }

    @Override
    public List<String> columns() {
        return Column.names(typed);
    }

    @Override
    public boolean isSparse() {
        return false;
    }
}
