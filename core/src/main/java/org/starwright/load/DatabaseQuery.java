package org.starwright.load;

import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.starwright.database.ColumnReader;
import org.starwright.database.Schemas;
import org.starwright.database.Selection;
import org.starwright.database.Session;
import org.starwright.error.Hints;
import org.starwright.error.StarwrightException;
import org.starwright.model.Located;
import org.starwright.model.Source;
import org.starwright.plan.Dataset;
import org.starwright.row.RunContext;
import org.starwright.sql.ColumnNames;
import org.starwright.sql.SqlType;
import org.starwright.state.ObjectState;

/** What one run asks of a dataset's table or query: all rows, or those from its high mark on. */
final class DatabaseQuery {
    static final String MARK = "high_mark";

    private final Dataset dataset;
    private final Source.Database source;
    private final ObjectState state;
    private final Selection selection;

    DatabaseQuery(RunContext context, Session session, Dataset dataset, boolean all) {
        this.dataset = dataset;
        this.source = (Source.Database) dataset.rows().source();
        this.state = context.states().get(dataset.name());
        String text = source.text().replaceFirst("[;\\s]+$", "");
        String from = source.isQuery() ? "(" + text + "\n) q" : table(session);
        Source.Incremental incremental = source.incremental();
        String mark = state.details.get(MARK);
        if (incremental != null && mark != null && !all && context.settings().withRows()) {
            this.selection = since(session, from, incremental, mark);
        } else {
            this.selection = source.isQuery()
                    ? new Selection(dataset.name(), text, List.of(), null)
                    : Selection.ofTable(dataset.name(), "*", from);
        }
    }

    Dataset dataset() {
        return dataset;
    }

    Selection selection() {
        return selection;
    }

    boolean isWhole() {
        return selection.parameters().isEmpty();
    }

    private Selection since(Session session, String from, Source.Incremental incremental, String mark) {
        return session.query("SELECT * FROM " + from + " WHERE 1 = 0", List.of(), 0, result -> {
            List<String> headings = new ArrayList<>();
            for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
                headings.add(result.getMetaData().getColumnLabel(i));
            }
            int index = indexOf(incremental.by(), ColumnNames.ofHeader(headings));
            ColumnReader reader = session.connector().reader(result.getMetaData(), index + 1, session.zone());
            List<Object> bound =
                    List.of(session.connector().lowerBound(start(mark, incremental, reader, session.zone())));
            String condition = "%1$s >= ? OR %1$s IS NULL".formatted(session.name(headings.get(index)));
            return source.isQuery()
                    ? new Selection(dataset.name(), "SELECT * FROM %s WHERE %s".formatted(from, condition), bound, null)
                    : Selection.ofTable(dataset.name(), "*", from, condition, bound);
        });
    }

    private String table(Session session) {
        String[] parts = source.text().split("\\.", -1);
        String schema = parts.length == 2 ? parts[0] : null;
        Schemas schemas = new Schemas(session);
        // What the catalog does not list may still be found by the database, on a search path or in another database.
        return Optional.of(parts)
                .filter(names -> names.length <= 2)
                .flatMap(names -> schemas.find(schema, names[names.length - 1]))
                .map(session::name)
                .orElseGet(() -> {
                    String written = Stream.of(parts).map(session::name).collect(Collectors.joining("."));
                    List<String> known =
                            schemas.find(schema).map(schemas::tables).orElse(List.of());
                    try {
                        session.texts("SELECT 1 FROM " + written + " WHERE 1 = 0");
                        return written;
                    } catch (StarwrightException refusal) {
                        String problem = "%s: the connection %s has no table '%s' that its user may read."
                                .formatted(dataset.name(), source.connection(), source.text());
                        String hint = Hints.nearest(parts[parts.length - 1], known);
                        throw state.loaded()
                                ? StarwrightException.data(source.position(), problem, hint)
                                : StarwrightException.model(source.position(), problem, hint);
                    }
                });
    }

    /** The place, among the source's columns, of the one that a column of the model is read from. */
    int indexOf(Located by, List<String> columns) {
        String name = dataset.rows().columns().stream()
                .filter(column -> column.name().text().equals(by.text()) && column.source() != null)
                .map(column -> Objects.requireNonNull(column.source()).text())
                .findFirst()
                .orElse(by.text());
        if (!columns.contains(name)) {
            throw StarwrightException.model(
                    by.position(),
                    "%s: 'incremental' is by '%s', which its source lacks.".formatted(dataset.name(), by.text()),
                    Hints.nearest(name, columns));
        }
        return columns.indexOf(name);
    }

    private Object start(String mark, Source.Incremental incremental, ColumnReader reader, ZoneId zone) {
        if (!mark.contains("T")) {
            BigDecimal number = new BigDecimal(mark).subtract(BigDecimal.valueOf(incremental.overlap()));
            return reader.type().is(SqlType.Kind.INTEGER) ? (Object) number.longValue() : number;
        }
        LocalDateTime time = LocalDateTime.parse(mark);
        if (reader.zoned()) {
            return time.atZone(zone).minusSeconds(incremental.overlap()).toOffsetDateTime();
        }
        LocalDateTime start = time.minusSeconds(incremental.overlap());
        if (reader.type().is(SqlType.Kind.TIMESTAMP)) {
            return start;
        }
        // Times in text may have a space or a T after the date, and only the date sorts before both.
        return reader.type().is(SqlType.Kind.DATE)
                ? start.toLocalDate()
                : start.toLocalDate().toString();
    }
}
