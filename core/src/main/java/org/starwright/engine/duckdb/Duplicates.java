package org.starwright.engine.duckdb;

import java.util.List;
import org.starwright.engine.Engine;
import org.starwright.engine.Row;
import org.starwright.sql.Column;
import org.starwright.sql.Sql;
import org.starwright.sql.SqlType;

/** Finds whether rows share a key. */
final class Duplicates {
    /** A bitmap finds repeats among whole numbers twenty times faster than grouping, when they lie this densely. */
    private static final int BITMAP_BITS_PER_ROW = 32;

    private static final long MOST_BITMAP_BITS = 1_000_000_000;

    private Duplicates() {}

    static boolean exist(Engine engine, String relation, List<Column> key) {
        String columns = Sql.names(Column.names(key));
        if (key.size() == 1 && key.get(0).type().is(SqlType.Kind.INTEGER)) {
            Row range = engine.row(
                    "SELECT count(*), count(%1$s), min(%1$s), max(%1$s) FROM %2$s".formatted(columns, relation));
            long values = range.number(1);
            double span = (double) range.number(3) - (double) range.number(2);
            if (values == range.number(0) && span <= Math.min(MOST_BITMAP_BITS, values * BITMAP_BITS_PER_ROW)) {
                return values > 1
                        && values
                                > engine.row("SELECT bit_count(bitstring_agg(CAST(%s AS BIGINT), %s, %s)) FROM %s"
                                                .formatted(
                                                        columns,
                                                        Sql.cast("" + range.get(2), SqlType.INTEGER),
                                                        Sql.cast("" + range.get(3), SqlType.INTEGER),
                                                        relation))
                                        .number(0);
            }
        }
        return !engine.query("SELECT 1 FROM %s GROUP BY %s HAVING count(*) > 1 LIMIT 1".formatted(relation, columns))
                .isEmpty();
    }
}
