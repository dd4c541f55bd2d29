package org.starwright.row;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.starwright.engine.Engine;
import org.starwright.engine.Row;
import org.starwright.engine.Scratch;
import org.starwright.source.Staged;
import org.starwright.sql.Column;
import org.starwright.sql.Sql;
import org.starwright.sql.SqlType;

/** The values that all staged rows of a portion share, for a query of those rows as {@code s}. */
final class PortionValues {
    /** With the staged rows before it, and the last of them that was loaded before. */
    private static final List<Column> PORTION = List.of(
            new Column("part", SqlType.INTEGER),
            new Column("batch", SqlType.INTEGER),
            new Column("load", SqlType.INTEGER),
            new Column("file", SqlType.TEXT),
            new Column("earlier", SqlType.INTEGER),
            new Column("known", SqlType.INTEGER));

    private final List<Portion> portions;
    private final Staged staged;
    private final @Nullable Scratch table;

    PortionValues(Engine engine, List<Portion> portions, Staged staged) {
        this.portions = portions;
        this.staged = staged;
        this.table = portions.size() > 1 ? upload(engine) : null;
    }

    /** Where they are held, if there are several portions. */
    Optional<Scratch> table() {
        return Optional.ofNullable(table);
    }

    /** What follows FROM. It leaves out the rows of a grown file that were loaded before. */
    String newRows() {
        boolean grown = portions.stream().anyMatch(portion -> portion.reading() == Portion.Reading.GROWN);
        return staged.rows() + " s"
                + (table == null ? "" : " LEFT JOIN %s p ON p.part = s.%s".formatted(table, Staged.PART))
                + (grown ? " WHERE s._row > " + value("known") : "");
    }

    String value(String column) {
        int index = Column.names(PORTION).indexOf(column);
        SqlType type = PORTION.get(index).type();
        if (portions.size() > 1) {
            return "p." + column;
        }
        Object value = portions.isEmpty() ? null : describe(0, 0).get(index);
        return Sql.cast(value instanceof String text ? Sql.literal(text) : String.valueOf(value), type);
    }

    /** A portion as {@link #PORTION} has it. A retried row has no place in its file. */
    private Row describe(int index, long rowsBefore) {
        Portion portion = portions.get(index);
        return new Row(Arrays.asList(
                (long) index,
                portion.file().batch(),
                portion.load(),
                portion.file().label().isEmpty() ? null : portion.baseName(),
                portion.reading() == Portion.Reading.RETRIED ? null : (Object) rowsBefore,
                portion.reading() == Portion.Reading.GROWN
                        ? rowsBefore + portion.file().rows()
                        : 0L));
    }

    private Scratch upload(Engine engine) {
        List<Row> rows = new ArrayList<>();
        long rowsBefore = 0;
        for (int index = 0; index < portions.size(); index++) {
            rows.add(describe(index, rowsBefore));
            rowsBefore += staged.partSizes().get(index);
        }
        return engine.upload("portions", PORTION, rows.iterator());
    }
}
