package org.starwright.reference;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.starwright.engine.Engine;
import org.starwright.engine.Row;
import org.starwright.error.StarwrightException;
import org.starwright.model.Enumeration;
import org.starwright.model.Located;
import org.starwright.row.LookupTarget;
import org.starwright.row.RunContext;
import org.starwright.sql.Column;
import org.starwright.sql.Sql;
import org.starwright.sql.SqlType;
import org.starwright.sql.Values;
import org.starwright.state.ObjectState;
import org.starwright.state.StoredColumn;
import org.starwright.state.TableWriter;

/** Numbers an enumeration's values. Its rows outlast undo, since a number may already be in use elsewhere. */
public final class EnumerationStore {
    private final RunContext context;
    private final Engine engine;
    private final Enumeration enumeration;
    private final ObjectState state;
    private final TableWriter table;
    private final String index;
    private final String value;

    /** A SELECT of one column, {@code value}, of this type. */
    public record Feed(String select, SqlType type) {}

    public EnumerationStore(RunContext context, Enumeration enumeration) {
        this.context = context;
        this.engine = context.engine();
        this.enumeration = enumeration;
        this.state = context.states().get(enumeration.name());
        this.table = context.journal().lastingWriter(state.name, state.tableName());
        this.index = enumeration.index();
        this.value = enumeration.value();
    }

    /**
     * Brings the enumeration up to date.
     *
     * @param numbered rows that give some values their numbers
     */
    public void store(List<Feed> feeds, @Nullable LookupTarget numbered) {
        Stream<SqlType> given = numbered == null
                ? Stream.empty()
                : Stream.of(numbered.type(new Located(value, enumeration.position())));
        restructure(Stream.concat(feeds.stream().map(Feed::type), given));
        if (context.catalog().isLinked(state.name)) {
            table.insert(
                    List.of(index),
                    List.of(index),
                    "(SELECT %s WHERE NOT EXISTS (SELECT 1 FROM %s WHERE %s = 0))"
                            .formatted(Sql.as("0", index), state.tableName(), Sql.name(index)));
        }
        if (context.settings().withRows()) {
            if (numbered != null) {
                adopt(numbered);
            }
            append(feeds);
        }
    }

    /** Comes before any step, since the SQL that reads a fact's link values back names these columns. */
    public void renameColumns() {
        List<String> former = state.columns.stream().map(StoredColumn::name).toList();
        if (!former.isEmpty() && !former.equals(List.of(index, value))) {
            context.journal().redefined(state.name, state.tableName(), former);
            restructure(Stream.empty());
        }
    }

    private void restructure(Stream<SqlType> types) {
        List<StoredColumn> former = state.columns;
        SqlType type = Stream.concat(former.stream().skip(1).map(StoredColumn::type), types)
                .reduce(SqlType.UNTYPED, (left, right) -> left.widest(right).orElse(SqlType.TEXT));
        state.identity = List.of(index);
        state.key = List.of(value);
        state.columns = List.of(
                StoredColumn.generated(index, SqlType.INTEGER, StoredColumn.Place.TABLE),
                StoredColumn.generated(value, type, StoredColumn.Place.TABLE));
        List<Column> layout = state.columns.stream().map(StoredColumn::column).toList();
        if (former.isEmpty()) {
            table.create(layout);
            context.restructured("Create " + state.table + ".");
        } else if (!former.equals(state.columns)) {
            table.rewrite(
                    layout,
                    "SELECT %s, %s FROM %s"
                            .formatted(
                                    Sql.as(Sql.name(former.get(0).name()), index),
                                    Sql.as(
                                            context.convert(
                                                    Sql.name(former.get(1).name()),
                                                    former.get(1).type(),
                                                    type),
                                            value),
                                    state.tableName()));
            context.restructured("Give %s the columns %s and %s (%s).".formatted(state.table, index, value, type));
        }
    }

    private void adopt(LookupTarget numbered) {
        String given = "(SELECT %s AS n, %s AS v FROM (%s) g)"
                .formatted(
                        Sql.name(index),
                        context.convert(
                                Sql.name(value),
                                numbered.type(new Located(value, enumeration.position())),
                                state.type(value)),
                        numbered.current().apply(List.of(index, value)));
        String stored =
                "(SELECT %s AS n, %s AS v FROM %s)".formatted(Sql.name(index), Sql.name(value), state.tableName());
        refuse(
                "SELECT n, v FROM %s g WHERE (n < 1 OR v IS NULL) AND NOT (n = 0 AND v IS NULL)".formatted(given),
                "its source gives the number %s to the value '%s'. Numbers count from 1, and each needs a value.");
        refuse(
                "SELECT v, min(n), max(n) FROM %s g GROUP BY v HAVING count(*) > 1".formatted(given),
                "its source gives '%s' both the numbers %s and %s.");
        refuse(
                "SELECT g.v, g.n, s.v, s.n FROM %1$s g JOIN %2$s s ON g.n = s.n AND g.v <> s.v UNION ALL SELECT g.v, g.n, s.v, s.n FROM %1$s g JOIN %2$s s ON g.v = s.v AND g.n <> s.n"
                        .formatted(given, stored),
                "its source gives '%s' the number %s, but '%s' is stored with the number %s, and a number never changes.");
        count(table.insert(
                List.of(index),
                List.of(index, value),
                "(SELECT %s, %s FROM %s g ANTI JOIN %s s ON g.n = s.n WHERE n > 0 ORDER BY 1)"
                        .formatted(Sql.as("n", index), Sql.as("v", value), given, stored)));
    }

    private void refuse(String faults, String problem) {
        for (Row row : engine.query("SELECT * FROM (" + faults + ") f ORDER BY 1 LIMIT 1")) {
            throw StarwrightException.data(
                    enumeration.position(),
                    state.name + ": "
                            + problem.formatted(
                                    row.values().stream().map(Values::text).toArray()),
                    "Mend its source or, to number all values afresh, run with --rebuild " + state.name
                            + ". Nothing was changed.");
        }
    }

    /** Numbers the values that are new, in their order, and returns how many. */
    public long append(List<Feed> feeds) {
        if (feeds.isEmpty()) {
            return 0;
        }
        String values = feeds.stream()
                .map(feed -> "SELECT %s AS v FROM (SELECT DISTINCT value FROM (%s) f) f"
                        .formatted(context.convert("value", feed.type(), state.type(value)), feed.select()))
                .collect(Collectors.joining(" UNION "));
        long last = engine.row("SELECT max(%s) FROM %s".formatted(Sql.name(index), state.tableName()))
                .number(0);
        return count(table.append(
                index,
                last + 1,
                List.of(index, value),
                "(SELECT %s, %s FROM (SELECT DISTINCT v FROM (%s) f) f ANTI JOIN %s t ON %s = f.v WHERE f.v IS NOT NULL ORDER BY 1)"
                        .formatted(
                                Sql.as(last + " + row_number() OVER (ORDER BY f.v)", index),
                                Sql.as("f.v", value),
                                values,
                                state.tableName(),
                                Sql.qualified("t", value))));
    }

    private long count(long added) {
        context.tally(state.name).inserted += added;
        return added;
    }
}
