package org.starwright.target;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.starwright.engine.Engine;
import org.starwright.engine.TableName;
import org.starwright.model.ObjectKind;
import org.starwright.sql.Column;
import org.starwright.state.ObjectState;
import org.starwright.state.States;
import org.starwright.state.StoredRows;
import org.starwright.tree.TreeStore;

/**
 * A table or view of the warehouse, with the keys that a copy of it should have.
 *
 * @param key what tells its rows apart; empty if nothing does
 * @param sought other columns by which its rows are looked for, such as the business key
 */
record StoredTable(
        String object, TableName name, boolean isView, List<String> key, List<String> sought, List<Index> links) {
    private static final List<String> CLOSURE_KEY = List.of("ancestor", "descendant");

    /** All that the warehouse holds for its objects, by object. A closure counts as one. */
    static Map<String, StoredTable> all(Engine engine) {
        Set<TableName> tables = engine.tables();
        Map<String, StoredTable> all = new LinkedHashMap<>();
        States states = new States(engine, true);
        for (ObjectState state : states.all()) {
            all.put(state.name, of(state, states));
            if (state.details.containsKey(TreeStore.CLOSURE)) {
                TableName closure = TreeStore.closureOf(state.name);
                all.put(
                        closure.name(),
                        new StoredTable(
                                closure.name(), closure, false, CLOSURE_KEY, CLOSURE_KEY.subList(1, 2), List.of()));
            }
        }
        all.values()
                .removeIf(
                        table -> !tables.contains(TableName.of(table.name.name().toLowerCase(Locale.ROOT))));
        return all;
    }

    private static StoredTable of(ObjectState state, States states) {
        // A translation for all systems has null in its key.
        List<String> key = state.is(ObjectKind.TRANSLATION) ? List.of() : state.identity;
        List<String> business = StoredRows.linkedColumns(state);
        return new StoredTable(
                state.name,
                state.tableName(),
                state.is(ObjectKind.VIEW),
                key,
                business.equals(key) ? List.of() : business,
                state.links.stream()
                        .map(link -> new Index(
                                List.of(link.column()),
                                states.get(link.dimension()).is(ObjectKind.CALENDAR)))
                        .toList());
    }

    /** Without an index on each link, a table that has links gets only what serves ranges of dates. */
    List<Index> indexes(boolean onEachLink) {
        if (!onEachLink && !links.isEmpty()) {
            return links.stream().filter(Index::forRanges).toList();
        }
        return Stream.concat(Stream.of(sought), links.stream().map(Index::columns))
                .filter(columns -> !columns.isEmpty())
                .map(columns -> new Index(columns, false))
                .toList();
    }

    List<Column> columns(Engine engine) {
        return engine.describe("SELECT * FROM " + name);
    }
}
