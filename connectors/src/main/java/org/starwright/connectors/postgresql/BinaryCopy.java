package org.starwright.connectors.postgresql;

import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyIn;
import org.postgresql.util.ByteConverter;
import org.starwright.database.Session;
import org.starwright.engine.Row;
import org.starwright.engine.RowSink;
import org.starwright.engine.TableName;
import org.starwright.sql.Column;
import org.starwright.sql.SqlType;

/** Sends rows in the binary format of COPY. The server works on one buffer while the next is filled. */
final class BinaryCopy implements RowSink {
    private static final byte[] SIGNATURE = "PGCOPY\n\377\r\n\0".getBytes(StandardCharsets.ISO_8859_1);
    private static final int BUFFER_BYTES = 1 << 16;

    /** Room for any value but a text. */
    private static final int FIELD_BYTES = 64;

    private static final long EPOCH_DAY = LocalDate.of(2000, 1, 1).toEpochDay();
    private static final long MICROS_PER_DAY = 86_400_000_000L;
    private static final int NUMERIC_BASE = 10_000;
    private static final short NEGATIVE = 0x4000;
    private static final int[] POWERS_OF_TEN = {1, 10, 100, 1000};

    private final Session session;
    private final List<Column> columns;
    private final CopyIn copy;
    private final ByteBuffer buffer = ByteBuffer.allocate(BUFFER_BYTES);
    private final short[] digits = new short[6];
    private final SqlType[] types;

    /** The texts of a packed row. */
    private byte[] texts = new byte[0];

    private boolean textsFit;
    private int nextText;

    private BinaryCopy(Session session, List<Column> columns, CopyIn copy) {
        this.session = session;
        this.columns = columns;
        this.types = columns.stream().map(Column::type).toArray(SqlType[]::new);
        this.copy = copy;
    }

    /** Rows that go into a fresh table are frozen at once, which spares the server a later pass over them. */
    static void run(Session session, TableName table, List<Column> columns, boolean fresh, Consumer<RowSink> rows) {
        session.call(connection -> {
            CopyIn copy = connection
                    .unwrap(PGConnection.class)
                    .getCopyAPI()
                    .copyIn("COPY %s (%s) FROM STDIN (FORMAT binary, FREEZE %s)"
                            .formatted(session.name(table), session.names(Column.names(columns)), fresh));
            BinaryCopy sink = new BinaryCopy(session, columns, copy);
            try {
                sink.buffer.put(SIGNATURE).putInt(0).putInt(0);
                rows.accept(sink);
                sink.reserve(Short.BYTES);
                sink.buffer.putShort((short) -1);
                sink.reserve(BUFFER_BYTES);
                return copy.endCopy();
            } finally {
                if (copy.isActive()) {
                    // A connection in mid-copy would wait for ever to roll back.
                    connection.abort(Runnable::run);
                }
            }
        });
    }

    @Override
    public void accept(Row row) {
        try {
            reserve(Short.BYTES);
            buffer.putShort((short) columns.size());
            if (row.values().size() > types.length) {
                String joined = row.text(types.length);
                texts = joined.getBytes(StandardCharsets.UTF_8);
                textsFit = session.connector().misfit(joined).isEmpty();
                nextText = 0;
            }
            for (int i = 0; i < columns.size(); i++) {
                reserve(FIELD_BYTES);
                put(i, row.get(i));
            }
        } catch (SQLException e) {
            throw session.failure(e);
        }
    }

    private void put(int index, @Nullable Object value) throws SQLException {
        if (value == null) {
            buffer.putInt(-1);
        } else if (value instanceof Long number) {
            putNumber(index, number);
        } else if (value instanceof String text) {
            session.requireFit(columns.get(index), text);
            byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
            putText(bytes, 0, bytes.length);
        } else if (value instanceof BigDecimal number) {
            byte[] bytes = ByteConverter.numeric(number);
            buffer.putInt(bytes.length).put(bytes);
        } else if (value instanceof Double number) {
            buffer.putInt(Double.BYTES).putDouble(number);
        } else {
            buffer.putInt(1).put((byte) ((Boolean) value ? 1 : 0));
        }
    }

    private void putNumber(int index, long number) throws SQLException {
        SqlType type = types[index];
        switch (type.kind()) {
            case DATE -> buffer.putInt(Integer.BYTES).putInt((int) (number - EPOCH_DAY));
            case TIMESTAMP -> buffer.putInt(Long.BYTES).putLong(number - EPOCH_DAY * MICROS_PER_DAY);
            case DECIMAL -> putDecimal(number, type.scale());
            case TEXT, UNTYPED -> {
                if (!textsFit) {
                    session.requireFit(
                            columns.get(index), new String(texts, nextText, (int) number, StandardCharsets.UTF_8));
                }
                putText(texts, nextText, (int) number);
                nextText += (int) number;
            }
            default -> buffer.putInt(Long.BYTES).putLong(number);
        }
    }

    private void putText(byte[] bytes, int start, int length) throws SQLException {
        buffer.putInt(length);
        reserve(length);
        if (length > BUFFER_BYTES) {
            copy.writeToCopy(bytes, start, length);
        } else {
            buffer.put(bytes, start, length);
        }
    }

    /** Digits in base 10,000, aligned at the point, so the last is padded with zeros. */
    private void putDecimal(long unscaled, int scale) {
        int padding = -scale & 3;
        int last = NUMERIC_BASE / POWERS_OF_TEN[padding];
        int count = 0;
        digits[count++] = (short) (Math.abs(unscaled) % last * POWERS_OF_TEN[padding]);
        for (long rest = Math.abs(unscaled) / last; rest > 0; rest /= NUMERIC_BASE) {
            digits[count++] = (short) (rest % NUMERIC_BASE);
        }
        buffer.putInt(Short.BYTES * (4 + count))
                .putShort((short) count)
                .putShort((short) (count - 1 - (scale + padding) / 4))
                .putShort(unscaled < 0 ? NEGATIVE : 0)
                .putShort((short) scale);
        while (count > 0) {
            buffer.putShort(digits[--count]);
        }
    }

    private void reserve(int bytes) throws SQLException {
        if (buffer.remaining() < bytes) {
            copy.writeToCopy(buffer.array(), 0, buffer.position());
            buffer.clear();
        }
    }
}
