package org.starwright.target;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.starwright.engine.Engine;
import org.starwright.engine.TableName;
import org.starwright.sql.Column;
import org.starwright.state.ObjectState;
import org.starwright.state.States;
import org.starwright.state.StoredRows;
import org.starwright.tree.TreeStore;

/**
 * A table or view of the warehouse, with the keys that a copy of it should have.
 *
 * @param key what tells its rows apart; empty if nothing does
 * @param indexes the business key and each link
 */
record StoredTable(String object, TableName name, boolean isView, List<String> key, List<List<String>> indexes) {
    private static final List<String> CLOSURE_KEY = List.of("ancestor", "descendant");

    /** All that the warehouse holds for its objects, by object. A closure counts as one. */
    static Map<String, StoredTable> all(Engine engine) {
        Set<TableName> tables = engine.tables();
        Map<String, StoredTable> all = new LinkedHashMap<>();
        for (ObjectState state : new States(engine, true).all()) {
            all.put(state.name, of(state));
            if (state.details.containsKey(TreeStore.CLOSURE)) {
                TableName closure = TreeStore.closureOf(state.name);
                all.put(
                        closure.name(),
                        new StoredTable(
                                closure.name(), closure, false, CLOSURE_KEY, List.of(CLOSURE_KEY.subList(1, 2))));
            }
        }
        all.values()
                .removeIf(
                        table -> !tables.contains(TableName.of(table.name.name().toLowerCase(Locale.ROOT))));
        return all;
    }

    private static StoredTable of(ObjectState state) {
        List<List<String>> indexes = new ArrayList<>();
        if (!state.key.isEmpty() && !state.key.equals(state.identity)) {
            indexes.add(state.key);
        }
        if (state.kind.equals("calendar") || state.kind.equals("clock")) {
            indexes.add(StoredRows.linkedColumns(state));
        }
        state.links.forEach(link -> indexes.add(List.of(link.column())));
        // A translation for all systems has null in its key.
        boolean nullInKey = state.kind.equals("translation");
        if (nullInKey) {
            indexes.add(state.identity);
        }
        return new StoredTable(
                state.name,
                state.tableName(),
                state.kind.equals("view"),
                nullInKey ? List.of() : state.identity,
                indexes);
    }

    List<Column> columns(Engine engine) {
        return engine.describe("SELECT * FROM " + name);
    }
}
