package org.starwright.database;

import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.starwright.engine.Row;

/** The rows that a result has left, in the columns in which the engine takes them. */
final class ResultRows {
    private final Session session;
    private final ResultSet result;
    private final List<ColumnReader> readers = new ArrayList<>();
    private final List<ExtractColumn> columns = new ArrayList<>();

    ResultRows(Session session, ResultSet result) throws SQLException {
        this.session = session;
        this.result = result;
        ResultSetMetaData description = result.getMetaData();
        for (int i = 1; i <= description.getColumnCount(); i++) {
            ColumnReader reader = session.connector().reader(description, i, session.zone());
            readers.add(reader);
            columns.add(new ExtractColumn(i, description.getColumnLabel(i), reader.type()));
        }
    }

    /** They know their values once the rows have been read. */
    List<ExtractColumn> columns() {
        return columns;
    }

    Iterator<Row> iterator() {
        int width = ExtractColumn.layout(columns).size();
        return Stream.generate(() -> next(width))
                .takeWhile(Optional::isPresent)
                .map(Optional::orElseThrow)
                .iterator();
    }

    private Optional<Row> next(int width) {
        try {
            if (!result.next()) {
                return Optional.empty();
            }
            List<@Nullable Object> values = new ArrayList<>(width);
            for (int i = 0; i < columns.size(); i++) {
                columns.get(i).take(readers.get(i).read(result, i + 1), values);
            }
            return Optional.of(new Row(values));
        } catch (SQLException e) {
            throw session.failure(e);
        }
    }
}
