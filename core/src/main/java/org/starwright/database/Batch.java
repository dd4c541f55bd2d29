package org.starwright.database;

import java.sql.BatchUpdateException;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.starwright.engine.Row;
import org.starwright.engine.RowSink;
import org.starwright.sql.Column;
import org.starwright.sql.Sql;
import org.starwright.sql.SqlType;

/** Runs a prepared statement for many rows, in batches of bounded size. */
final class Batch implements RowSink {
    private static final int BATCH_ROWS = 10_000;
    private static final long BATCH_CHARACTERS = 2_000_000;

    private final Session session;
    private final PreparedStatement statement;
    private final List<Column> columns;
    private final List<Row> waiting = new ArrayList<>();
    private long characters;

    Batch(Session session, PreparedStatement statement, List<Column> columns) {
        this.session = session;
        this.statement = statement;
        this.columns = columns;
    }

    @Override
    public void accept(Row row) {
        try {
            for (int i = 0; i < columns.size(); i++) {
                Object value = row.get(i);
                if (value == null) {
                    statement.setNull(i + 1, jdbcType(columns.get(i).type()));
                } else {
                    session.requireFit(columns.get(i), value);
                    statement.setObject(i + 1, session.connector().parameter(value));
                    characters += value instanceof String text ? text.length() : Long.BYTES;
                }
            }
            statement.addBatch();
            waiting.add(row);
            if (waiting.size() >= BATCH_ROWS || characters >= BATCH_CHARACTERS) {
                send();
            }
        } catch (SQLException e) {
            throw session.failure(e);
        }
    }

    void send() throws SQLException {
        try {
            if (!waiting.isEmpty()) {
                statement.executeBatch();
            }
        } catch (BatchUpdateException refusal) {
            throw session.explain("the database refused " + refused(refusal.getUpdateCounts()), refusal);
        }
        waiting.clear();
        characters = 0;
    }

    /** Some drivers mark just the rejected rows, where others fail the whole batch. */
    private String refused(int @Nullable [] counts) {
        int[] failed = counts == null
                ? new int[0]
                : IntStream.range(0, counts.length)
                        .filter(i -> counts[i] == Statement.EXECUTE_FAILED)
                        .toArray();
        return failed.length == 0 || failed.length == waiting.size()
                ? "rows"
                : "rows, the first being (%s)"
                        .formatted(Sql.list(waiting.get(failed[0]).values(), Session::brief));
    }

    private static int jdbcType(SqlType type) {
        return switch (type.kind()) {
            case INTEGER -> Types.BIGINT;
            case DECIMAL -> Types.DECIMAL;
            case DOUBLE -> Types.DOUBLE;
            case BOOLEAN -> Types.BOOLEAN;
            case DATE -> Types.DATE;
            case TIMESTAMP -> Types.TIMESTAMP;
            case TIME -> Types.TIME;
            case TEXT, UNTYPED, OTHER -> Types.VARCHAR;
        };
    }
}
