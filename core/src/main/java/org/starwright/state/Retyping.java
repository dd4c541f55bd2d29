package org.starwright.state;

import org.starwright.source.Conversions;
import org.starwright.sql.Sql;
import org.starwright.sql.SqlType;

/** Carries values from one type to another as stored columns and their sources change. */
public final class Retyping {
    private Retyping() {}

    /** The same value in another type, or null if that cannot hold it. */
    public static String exact(Conversions conversions, String value, SqlType from, SqlType to) {
        if (from.equals(to)) {
            return value;
        }
        if (from.is(SqlType.Kind.UNTYPED) || to.is(SqlType.Kind.UNTYPED)) {
            return Sql.cast("NULL", to);
        }
        return from.widest(to).filter(to::equals).isPresent() && to.size() < SqlType.MOST_DIGITS
                ? Sql.cast(value, to)
                : conversions.convert(value, from, to, null, false);
    }

    /** The type for a column that was stored with one and now arrives with another, where the model declares none. */
    public static SqlType settle(SqlType stored, SqlType arriving) {
        // A decimal that arrives may have been sized to hold the stored integers already.
        return stored.is(SqlType.Kind.INTEGER)
                        && arriving.is(SqlType.Kind.DECIMAL)
                        && arriving.size() - arriving.scale() >= 9
                ? arriving
                : stored.widest(arriving).orElse(arriving);
    }
}
