package org.starwright.init;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.starwright.sql.ColumnNames;
import org.starwright.sql.Sql;

/** One object of the model to be written, with the reasons for it. */
final class Draft {
    /** The model's sections, in the order written. */
    enum Section {
        TABLES,
        ENUMERATIONS,
        DIMENSIONS,
        FACTS
    }

    final Section section;
    final String name;
    final List<String> reasons = new ArrayList<>();
    final List<String> warnings = new ArrayList<>();

    /** Values are texts, numbers, booleans, lists and maps. */
    final Map<String, Object> settings = new LinkedHashMap<>();

    final Map<String, Object> columns = new LinkedHashMap<>();
    final Map<String, Object> links = new LinkedHashMap<>();
    final Map<String, Object> measures = new LinkedHashMap<>();
    final Map<String, Object> hierarchies = new LinkedHashMap<>();

    /** The source's columns with the types that the loader will give them; empty without a source of its own. */
    String types = "";

    private final Set<String> columnNames = new HashSet<>();

    Draft(Section section, String name, String summary) {
        this.section = section;
        this.name = name;
        reasons.add(summary);
        columnNames.add(name + "_key");
        if ((section == Section.DIMENSIONS && name.startsWith("dim_"))
                || (section == Section.FACTS && name.startsWith("fact_"))) {
            settings.put("stored_as", name);
        }
    }

    /** Takes its rows from the table's own source. */
    Draft reading(Profile table) {
        settings.putAll(table.table.source());
        table.definitions.forEach((column, definition) -> columns.put(
                column,
                definition.keySet().equals(Set.of("type"))
                        ? definition.values().iterator().next()
                        : definition));
        warnings.addAll(table.table.warnings());
        types = Sql.list(table.columns(), column -> column.name() + " " + column.type());
        columnNames.addAll(table.columnNames());
        return this;
    }

    /** Takes its rows from another object that holds the table. */
    Draft from(String object, Profile table) {
        settings.put("from", object);
        columnNames.addAll(table.columnNames());
        return this;
    }

    void key(Key key) {
        settings.put("key", oneOrList(key.columns()));
        if (key.conflicts() > 0) {
            settings.put(
                    "tolerate",
                    key.conflicts() + (settings.get("tolerate") instanceof Long unreadable ? unreadable : 0));
        }
        String reason = "The key is %s: %s.".formatted(String.join(", ", key.columns()), key.reason());
        (key.kind() == Key.Kind.REPEATED ? warnings : reasons).add(reason);
    }

    static Object oneOrList(List<String> names) {
        return names.size() == 1 ? names.get(0) : names;
    }

    boolean has(String column) {
        return columnNames.contains(column);
    }

    /** Adds a column, and returns the name that it got. */
    String define(String wish, Map<String, Object> definition) {
        String column = ColumnNames.distinct(wish, columnNames::contains);
        columnNames.add(column);
        columns.put(column, definition);
        return column;
    }

    String lookUp(String wish, Reference reference, String column) {
        Map<String, Object> lookup = new LinkedHashMap<>();
        lookup.put("lookup", reference.parent().name + "." + column);
        lookup.put("match", reference.match());
        return define(wish, lookup);
    }
}
