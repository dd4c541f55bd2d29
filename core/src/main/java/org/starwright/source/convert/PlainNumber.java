package org.starwright.source.convert;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.starwright.sql.SqlType;

/**
 * Digits without a leading zero, perhaps with a minus, and with no more decimal places than the type has.
 *
 * @param mark the decimal mark, or 0 where none is settled
 */
record PlainNumber(SqlType type, int wholeDigits, int scale, char mark) implements PlainForm {
    static Optional<PlainForm> of(SqlType type, @Nullable Convention convention) {
        int digits = type.size() == 0 ? SqlType.FAST_DIGITS : Math.min(type.size(), SqlType.FAST_DIGITS);
        char mark = type.scale() == 0 || convention == null ? 0 : convention == Convention.DECIMAL_COMMA ? ',' : '.';
        return digits > type.scale()
                ? Optional.of(new PlainNumber(type, digits - type.scale(), type.scale(), mark))
                : Optional.empty();
    }

    @Override
    public long read(byte[] bytes, int from, int to) {
        long value =
                to - from <= Long.BYTES && from + Long.BYTES <= bytes.length ? readWord(bytes, from, to) : NOT_PLAIN;
        return value != NOT_PLAIN ? value : readEach(bytes, from, to);
    }

    /** Takes at once a number of up to eight bytes that has no sign, and all its decimal places. */
    private long readWord(byte[] bytes, int from, int to) {
        long digits = Digits.at(bytes, from) << (Long.SIZE - Byte.SIZE * (to - from));
        int whole = to - from;
        if (scale > 0) {
            whole -= scale + 1;
            if (whole < 1 || mark == 0 || bytes[from + whole] != mark) {
                return NOT_PLAIN;
            }
            long places = -1L << (Long.SIZE - Byte.SIZE * scale);
            digits = (digits & places) | ((digits << Byte.SIZE) & ~places);
        }
        return Digits.areAll(digits) && whole <= wholeDigits && (bytes[from] != '0' || whole == 1)
                ? Digits.value(digits)
                : NOT_PLAIN;
    }

    private long readEach(byte[] bytes, int from, int to) {
        int first = bytes[from] == '-' ? from + 1 : from;
        long value = 0;
        int point = to;
        for (int at = first; at < to; at++) {
            char digit = (char) (bytes[at] - '0');
            if (digit <= 9) {
                value = value * 10 + digit;
            } else if (bytes[at] == mark && mark != 0 && point == to && at < to - 1) {
                point = at;
            } else {
                return NOT_PLAIN;
            }
        }
        int whole = point - first;
        int places = Math.max(0, to - point - 1);
        if (whole == 0 || whole > wholeDigits || places > scale || (whole > 1 && bytes[first] == '0')) {
            return NOT_PLAIN;
        }
        for (; places < scale; places++) {
            value *= 10;
        }
        return first > from ? -value : value;
    }
}
