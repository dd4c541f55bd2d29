package org.starwright.row;

import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.starwright.engine.Engine;
import org.starwright.engine.TableName;
import org.starwright.error.Hints;
import org.starwright.error.StarwrightException;
import org.starwright.model.Located;
import org.starwright.sql.Column;
import org.starwright.sql.ColumnNames;
import org.starwright.sql.Sql;
import org.starwright.sql.SqlType;
import org.starwright.state.ObjectState;
import org.starwright.state.StoredColumn;
import org.starwright.state.StoredRows;

/**
 * Rows that can be looked up.
 *
 * @param current a SELECT of some columns of the rows that lookups see
 * @param versions the same for every version, which also has {@code valid_from} and {@code valid_to}
 * @param key columns that no two current rows share; empty if none is known
 */
public record LookupTarget(
        String name,
        Map<String, SqlType> types,
        Function<Collection<String>, String> current,
        Function<Collection<String>, String> versions,
        List<String> key,
        boolean ignoresCase) {
    /** Any table or view, with its names normalized. */
    public static LookupTarget of(Engine engine, String name, TableName relation, List<String> key) {
        List<Column> columns = engine.describe("SELECT * FROM " + relation);
        List<String> names = ColumnNames.ofHeader(Column.names(columns));
        Map<String, SqlType> types = new LinkedHashMap<>();
        Map<String, String> spelt = new HashMap<>();
        for (int i = 0; i < names.size(); i++) {
            String own = columns.get(i).name();
            String column = own.startsWith("_") ? own : names.get(i);
            types.put(column, columns.get(i).type());
            spelt.put(column, own);
        }
        Function<Collection<String>, String> select = wanted -> "SELECT %s FROM %s"
                .formatted(
                        Sql.list(wanted, column -> Sql.as(Sql.name(spelt.getOrDefault(column, column)), column)),
                        relation);
        return new LookupTarget(name, types, select, select, key, false);
    }

    public SqlType type(Located column) {
        SqlType type = types.get(column.text());
        if (type == null) {
            throw StarwrightException.model(
                    column.position(),
                    "%s has no column '%s'.".formatted(name, column.text()),
                    Hints.nearest(
                            column.text(),
                            types.keySet().stream()
                                    .filter(known -> !known.startsWith("_"))
                                    .toList()));
        }
        return type;
    }

    /** A stored object, with the columns that it keeps privately. */
    public static LookupTarget of(RunContext context, ObjectState state, boolean ignoresCase) {
        StoredRows rows = context.stored(state);
        Map<String, SqlType> types = new LinkedHashMap<>();
        state.columns.stream()
                .filter(column -> column.role() != StoredColumn.Role.RETIRED)
                .forEach(column -> types.putIfAbsent(column.name(), column.type()));
        return new LookupTarget(state.name, types, rows::select, rows::versions, state.key, ignoresCase);
    }
}
