package org.starwright.api;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.starwright.engine.Engine;
import org.starwright.engine.EngineException;
import org.starwright.engine.RowSink;
import org.starwright.engine.TableName;
import org.starwright.error.StarwrightException;
import org.starwright.model.Model;
import org.starwright.reference.Matcher;
import org.starwright.row.LookupTarget;
import org.starwright.source.part.Cells;
import org.starwright.sql.Sql;
import org.starwright.sql.SqlType;
import org.starwright.state.ObjectState;
import org.starwright.state.PrivateSchema;
import org.starwright.state.States;

/** Reads the warehouse for users. */
final class Queries {
    private final Model model;
    private final Engine engine;

    Queries(Model model, Engine engine) {
        this.model = model;
        this.engine = engine;
    }

    /** Streams a query in which an object's name may stand for its stored table. */
    void sql(String query, RowSink sink) {
        // Refuses a later format.
        PrivateSchema.exists(engine, engine.tables());
        try {
            engine.stream(withModelNames(query), sink);
        } catch (EngineException refusal) {
            if (refusal.reason().contains("read-only")) {
                throw StarwrightException.model(
                        null, "'sql' only reads the warehouse.", "Change the model or its sources, and then run.");
            }
            if (refusal.blamesTheSql()) {
                throw StarwrightException.model(
                        null,
                        "The query cannot be run: " + refusal.reason(),
                        !engine.tables().isEmpty() ? null : "There is no warehouse yet. Build it with: starwright run");
            }
            throw refusal;
        }
    }

    private String withModelNames(String query) {
        Map<TableName, TableName> places = new HashMap<>();
        try {
            for (TableName table : engine.parser().tables(query)) {
                model.find(table.name())
                        .filter(object -> table.schema().isEmpty()
                                && !object.header().table().equalsIgnoreCase(table.name())
                                && !engine.tables().contains(table))
                        .ifPresent(object ->
                                places.put(table, TableName.of(object.header().table())));
            }
        } catch (EngineException notOneSelect) {
            return query;
        }
        return places.isEmpty() ? query : engine.parser().redirect(query, places);
    }

    Optional<ObjectState> stored(States states, String name) {
        return states.find(name).filter(state -> !state.table.isEmpty());
    }

    void preview(ObjectState state, long limit, RowSink sink) {
        engine.stream(
                "SELECT * FROM %s%s%s"
                        .formatted(
                                state.tableName(),
                                state.identity.isEmpty() ? "" : " ORDER BY " + Sql.names(state.identity),
                                limit == Long.MAX_VALUE ? "" : " LIMIT " + limit),
                sink);
    }

    /** Streams a dictionary's master row for a value. */
    void translate(Matcher matcher, LookupTarget master, String value, @Nullable String system, RowSink sink) {
        Object code = engine.row("SELECT code FROM ("
                        + matcher.codes("(SELECT %s AS value, %s AS system)"
                                .formatted(Sql.literal(Cells.trim(value)), Sql.cast(Sql.literal(system), SqlType.TEXT)))
                        + ") c")
                .get(0);
        if (code == null) {
            String suggestion = matcher.suggestions(system).nearest(value);
            throw StarwrightException.data(
                    null,
                    "The dictionary %s has no entry for '%s'%s."
                            .formatted(master.name(), value, system == null ? "" : " from the system " + system),
                    suggestion == null
                            ? "Add it to the dictionary's translation."
                            : "The nearest entry has the code " + suggestion + ".");
        }
        List<String> columns = master.types().keySet().stream()
                .filter(column -> !column.startsWith("_"))
                .toList();
        engine.stream(
                "SELECT * FROM (%s) m WHERE CAST(code AS STRING) = %s"
                        .formatted(master.current().apply(columns), Sql.literal(code.toString())),
                sink);
    }
}
