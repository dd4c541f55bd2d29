package org.starwright.source.convert;

import java.util.Optional;
import org.starwright.sql.SqlType;

/**
 * The usual way to spell a type's values, which is read without SQL. It takes only values that {@link TextConversions}
 * reads alike, and leaves all others to that.
 */
public sealed interface PlainForm permits PlainNumber, PlainMoment, PlainBoolean {
    long NOT_PLAIN = Long.MIN_VALUE;

    static Optional<PlainForm> of(SqlType type, Spelling spelling) {
        return switch (type.kind()) {
            case INTEGER, DECIMAL -> PlainNumber.of(type, spelling.convention());
            case DATE, TIMESTAMP ->
                spelling.patterns().stream().findFirst().flatMap(usual -> PlainMoment.of(type, usual));
            case BOOLEAN -> Optional.of(new PlainBoolean(spelling.declared()));
            default -> Optional.empty();
        };
    }

    SqlType type();

    /** A number's digits without the point, the days or microseconds since 1970, 1 for true, or {@link #NOT_PLAIN}. */
    long read(byte[] bytes, int from, int to);
}
