package org.starwright.load;

import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.starwright.database.ColumnReader;
import org.starwright.database.Extract;
import org.starwright.database.Schemas;
import org.starwright.database.Session;
import org.starwright.engine.duckdb.DuckDbTables;
import org.starwright.error.Hints;
import org.starwright.error.StarwrightException;
import org.starwright.model.Located;
import org.starwright.model.Source;
import org.starwright.plan.Dataset;
import org.starwright.row.RunContext;
import org.starwright.source.Part;
import org.starwright.source.SourceReader;
import org.starwright.sql.Column;
import org.starwright.sql.ColumnNames;
import org.starwright.sql.Sql;
import org.starwright.sql.SqlType;
import org.starwright.sql.Values;
import org.starwright.state.ObjectState;
import org.starwright.state.StoredColumn;

/** The rows that one run has read from a table or query of a connection. */
final class DatabaseRows {
    private static final String MARK = "high_mark";

    /** Enough to tell the digits of a decimal that declares none. */
    private static final int SAMPLE_ROWS = 1000;

    private final RunContext context;
    private final Dataset dataset;
    private final Source.Database source;
    private final ObjectState state;
    private final Extract extract;
    private final List<Column> read;
    private final String fingerprint;
    private boolean whole = true;

    DatabaseRows(RunContext context, Session session, Dataset dataset, boolean all) {
        this.context = context;
        this.dataset = dataset;
        this.source = (Source.Database) dataset.rows().source();
        this.state = context.states().get(dataset.name());
        String text = source.text().replaceFirst("[;\\s]+$", "");
        String from = source.isQuery() ? "(" + text + "\n) q" : table(session);
        String query = source.isQuery() ? text : "SELECT * FROM " + from;
        List<Object> parameters = new ArrayList<>();
        Source.Incremental incremental = source.incremental();
        String mark = state.details.get(MARK);
        if (incremental != null && mark != null && !all && context.settings().withRows()) {
            String by = session.query("SELECT * FROM " + from + " WHERE 1 = 0", List.of(), 0, result -> {
                List<String> headings = new ArrayList<>();
                for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
                    headings.add(result.getMetaData().getColumnLabel(i));
                }
                int index = indexOf(incremental.by(), ColumnNames.ofHeader(headings));
                ColumnReader reader = session.connector().reader(result.getMetaData(), index + 1, session.zone());
                parameters.add(session.connector().lowerBound(start(mark, incremental, reader, session.zone())));
                return session.name(headings.get(index));
            });
            query = "SELECT * FROM %1$s WHERE %2$s >= ? OR %2$s IS NULL".formatted(from, by);
            whole = false;
        }
        this.extract = session.query(
                query,
                parameters,
                context.settings().withRows() ? 0 : SAMPLE_ROWS,
                result -> Extract.of(session, context.engine(), result));
        this.read = context.engine().describe(extract.query());
        this.fingerprint = Digests.of(DuckDbTables.fingerprint(context.engine(), "(" + extract.query() + ")"));
        if (incremental != null) {
            markType(incremental);
        }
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

    private int indexOf(Located by, List<String> columns) {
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

    private Column markColumn(Source.Incremental incremental) {
        return extract.columns().get(indexOf(incremental.by(), Column.names(extract.columns())));
    }

    /** Whether the marks are numbers or timestamps. Text counts if it holds ISO dates, as is usual in SQLite. */
    private SqlType markType(Source.Incremental incremental) {
        Column column = markColumn(incremental);
        SqlType type = column.type();
        boolean isTime = type.isMoment()
                || (type.is(SqlType.Kind.TEXT)
                        && context.engine()
                                        .count("(%s) e WHERE NOT %s"
                                                .formatted(
                                                        extract.query(),
                                                        context.engine()
                                                                .dialect()
                                                                .matches(
                                                                        Sql.name(column.name()),
                                                                        "\\d{4}-\\d\\d-\\d\\d.*")))
                                == 0);
        if (!type.is(SqlType.Kind.UNTYPED)
                && (!(isTime || type.isNumber()) || (incremental.overlap() > 0 && isTime != incremental.inSeconds()))) {
            throw StarwrightException.model(
                    incremental.by().position(),
                    "%s: 'incremental' does not fit the column %s, which is %s."
                            .formatted(dataset.name(), column.name(), type),
                    "'by' takes a date or timestamp, with an 'overlap' such as 1 day, or a number, with one such as 100.");
        }
        return isTime ? SqlType.TIMESTAMP : type;
    }

    boolean isWhole() {
        return whole;
    }

    /** Whether only what is new was asked for, and there was nothing. */
    boolean isNothingNew() {
        return !whole && extract.table().isEmpty();
    }

    String fingerprint() {
        return fingerprint;
    }

    Part part(SourceReader reader) {
        return reader.query(source.position(), extract.query(), false);
    }

    /**
     * The type to convert a source column to, where that is not the one that it was read with: its values did not all
     * fit, and those are bad rows, or it held wider decimals before.
     */
    Optional<SqlType> typeOf(String name) {
        Optional<SqlType> stored = context.stored(state).findInput(name, name).map(StoredColumn::type);
        return extract.columns().stream()
                .filter(column -> column.name().equals(name))
                .map(Column::type)
                .map(type -> type.is(SqlType.Kind.UNTYPED)
                        ? stored.orElse(type)
                        : type.isNumber()
                                ? stored.filter(SqlType::isNumber)
                                        .flatMap(type::widest)
                                        .orElse(type)
                                : type)
                .filter(type -> !read.contains(new Column(name, type)) && !type.is(SqlType.Kind.UNTYPED))
                .findFirst();
    }

    /** Moves the high mark. A time in the future is no mark, since the rows until then would be skipped. */
    void remember() {
        Source.Incremental incremental = source.incremental();
        if (whole) {
            state.details.remove(MARK);
        }
        if (incremental == null) {
            return;
        }
        SqlType type = markType(incremental);
        String mark = state.details.get(MARK);
        Object highest = context.engine()
                .row("SELECT max(mark) FROM (SELECT TRY_%s AS mark FROM (%s) e%s) m WHERE %s"
                        .formatted(
                                Sql.cast(Sql.name(markColumn(incremental).name()), type),
                                extract.query(),
                                mark == null || type.is(SqlType.Kind.UNTYPED)
                                        ? ""
                                        : " UNION ALL SELECT TRY_" + Sql.cast(Sql.literal(mark), type),
                                type.isMoment()
                                        ? "mark <= "
                                                + Sql.literal(LocalDateTime.now(context.catalog()
                                                                .model()
                                                                .timezone())
                                                        .plusDays(1)
                                                        .withNano(0))
                                        : "isfinite(TRY_CAST(mark AS DOUBLE))"))
                .get(0);
        if (highest != null) {
            state.details.put(
                    MARK,
                    highest instanceof LocalDateTime time
                            ? DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(time)
                            : Values.text(highest));
        }
    }
}
