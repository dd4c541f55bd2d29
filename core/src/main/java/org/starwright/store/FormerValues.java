package org.starwright.store;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.starwright.engine.Row;
import org.starwright.engine.TableName;
import org.starwright.error.StarwrightException;
import org.starwright.plan.Dataset;
import org.starwright.row.RunContext;
import org.starwright.row.Work;
import org.starwright.sql.Column;
import org.starwright.sql.Sql;
import org.starwright.sql.SqlType;
import org.starwright.state.ObjectState;
import org.starwright.state.StoredColumn;
import org.starwright.state.StoredRows;

/** Reads an object's stored values, as they stood when this was made, into the columns that it is being given. */
final class FormerValues {
    private final RunContext context;
    private final ObjectState state;
    private final StoredRows before;

    FormerValues(RunContext context, ObjectState state, StoredRows before) {
        this.context = context;
        this.state = state;
        this.before = before;
    }

    /** The column that held these values before, if any did. */
    Optional<StoredColumn> formerOf(StoredColumn column) {
        Stream<StoredColumn> sameName =
                before.columns().stream().filter(former -> former.name().equals(column.name()));
        if (column.in(StoredColumn.Place.TABLE)) {
            Optional<StoredColumn> itself = sameName.filter(former -> former.in(StoredColumn.Place.TABLE))
                    .findFirst();
            if (itself.isPresent()) {
                return itself;
            }
        }
        return column.role() == StoredColumn.Role.INPUT
                ? before.findInput(column.name(), column.origin())
                : before.findObserved(column.name());
    }

    /** Throws if a stored value does not fit the column's new type. */
    void requireFit(Dataset dataset, StoredColumn column) {
        formerOf(column).filter(former -> !former.type().equals(column.type())).ifPresent(former -> {
            String misfit = "v IS NOT NULL AND %s IS NULL AND NOT %s"
                    .formatted(
                            context.convert("v", former.type(), column.type()),
                            Sql.any(dataset.rows().read().nulls(), text -> "CAST(v AS STRING) = " + Sql.literal(text)));
            for (Row row : context.engine()
                    .query("SELECT v FROM (%s) s WHERE %s LIMIT 1"
                            .formatted(before.select(Map.of("v", former), before.isReal()), misfit))) {
                throw StarwrightException.data(
                        dataset.position(),
                        "%s.%s is stored as %s, and its value '%s' does not fit the new type, %s."
                                .formatted(dataset.name(), column.origin(), former.type(), row.text(0), column.type()),
                        "Declare a type that holds the stored values, or build it afresh from its source with: run --rebuild "
                                + dataset.owner().name());
            }
        });
    }

    /** The stored rows for which the condition holds, in these columns. */
    String carried(List<StoredColumn> columns, String condition) {
        Map<String, StoredColumn> former = new LinkedHashMap<>();
        columns.forEach(column -> formerOf(column).ifPresent(found -> former.put(column.name(), found)));
        // A retired column of a replaced table without a key is in the users' table alone.
        boolean wholeKept = state.identity.isEmpty()
                && before.columns().stream().anyMatch(column -> column.in(StoredColumn.Place.KEPT));
        boolean fromTable =
                wholeKept && former.values().stream().allMatch(column -> column.in(StoredColumn.Place.TABLE));
        former.values()
                .removeIf(column -> wholeKept
                        && !fromTable
                        && column.role() == StoredColumn.Role.RETIRED
                        && before.find(Work.ORDINAL).isEmpty());
        String rows = fromTable
                ? "SELECT %s FROM %s"
                        .formatted(
                                Sql.list(
                                        former.entrySet(),
                                        entry ->
                                                Sql.as(Sql.name(entry.getValue().name()), entry.getKey())),
                                state.tableName())
                : before.select(former, condition);
        return "SELECT %s FROM (%s) s"
                .formatted(
                        Sql.list(
                                columns,
                                column -> Sql.as(carriedValue(column, former.get(column.name())), column.name())),
                        rows);
    }

    private String carriedValue(StoredColumn column, @Nullable StoredColumn former) {
        return former != null
                ? context.convert(Sql.name(column.name()), former.type(), column.type())
                : Sql.cast(
                        column.holdsData() ? "NULL" : Structure.ONE_VERSION.getOrDefault(column.name(), "NULL"),
                        column.type());
    }

    /** A SELECT of the rows of the kept table. */
    String keptRows(List<Column> layout) {
        List<StoredColumn> columns = layout.stream()
                .map(column -> state.columns.stream()
                        .filter(stored -> stored.name().equals(column.name()))
                        .max(Comparator.comparing(StoredColumn::place))
                        .orElseThrow())
                .toList();
        String values = Sql.list(
                columns, column -> Sql.as(StoredRows.keptForm(column.name(), Sql.name(column.name())), column.name()));
        return "SELECT * FROM (SELECT %s FROM (%s) s) s WHERE %s"
                .formatted(
                        values,
                        carried(columns, before.isCurrent()),
                        state.identity.isEmpty()
                                ? "true"
                                : Sql.any(state.keptColumns(), column -> Sql.name(column.name()) + " IS NOT NULL"));
    }

    /** A SELECT of a further private table, whose columns have these types. */
    String fromPrivateTable(TableName table, Map<String, SqlType> held, List<StoredColumn> columns) {
        String values = Sql.list(columns, column -> {
            String former = column.role() == StoredColumn.Role.INPUT
                    ? before.findInput(column.name(), column.origin())
                            .map(StoredColumn::name)
                            .orElse(column.name())
                    : column.name();
            SqlType type = held.get(former);
            return Sql.as(
                    type == null
                            ? Sql.cast("NULL", column.type())
                            : context.convert(Sql.name(former), type, column.type()),
                    column.name());
        });
        return "SELECT %s FROM %s".formatted(values, table);
    }
}
