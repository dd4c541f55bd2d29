package org.starwright.load;

import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Optional;
import org.starwright.database.Extract;
import org.starwright.engine.duckdb.DuckDbTables;
import org.starwright.error.StarwrightException;
import org.starwright.model.Source;
import org.starwright.plan.Dataset;
import org.starwright.row.RunContext;
import org.starwright.source.Part;
import org.starwright.source.SourceReader;
import org.starwright.sql.Column;
import org.starwright.sql.Sql;
import org.starwright.sql.SqlType;
import org.starwright.sql.Values;
import org.starwright.state.ObjectState;
import org.starwright.state.StoredColumn;

/** The rows that one run has read from a table or query of a connection. */
final class DatabaseRows {
    private final RunContext context;
    private final Dataset dataset;
    private final Source.Database source;
    private final ObjectState state;
    private final Extract extract;
    private final List<Column> read;
    private final String fingerprint;
    private final DatabaseQuery query;

    DatabaseRows(RunContext context, DatabaseQuery query, Extract extract) {
        this.context = context;
        this.query = query;
        this.dataset = query.dataset();
        this.source = (Source.Database) dataset.rows().source();
        this.state = context.states().get(dataset.name());
        this.extract = extract;
        this.read = context.engine().describe(extract.query());
        this.fingerprint = Digests.of(DuckDbTables.fingerprint(context.engine(), "(" + extract.query() + ")"));
        Source.Incremental incremental = source.incremental();
        if (incremental != null) {
            markType(incremental);
        }
    }

    private Column markColumn(Source.Incremental incremental) {
        return extract.columns().get(query.indexOf(incremental.by(), Column.names(extract.columns())));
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
        return query.isWhole();
    }

    /** Whether only what is new was asked for, and there was nothing. */
    boolean isNothingNew() {
        return !isWhole() && extract.table().isEmpty();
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
        if (isWhole()) {
            state.details.remove(DatabaseQuery.MARK);
        }
        if (incremental == null) {
            return;
        }
        SqlType type = markType(incremental);
        String mark = state.details.get(DatabaseQuery.MARK);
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
                    DatabaseQuery.MARK,
                    highest instanceof LocalDateTime time
                            ? DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(time)
                            : Values.text(highest));
        }
    }
}
