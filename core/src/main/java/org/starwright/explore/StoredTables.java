package org.starwright.explore;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.starwright.engine.Engine;
import org.starwright.engine.TableName;
import org.starwright.error.MissingException;
import org.starwright.report.PastRun;
import org.starwright.report.RowRequest;
import org.starwright.sql.Sql;
import org.starwright.state.Audit;
import org.starwright.state.ObjectState;
import org.starwright.state.States;

/** Finds the tables that may be browsed: each stored object by its name, and the audit tables by theirs. */
public final class StoredTables {
    private static final Map<TableName, List<String>> AUDIT_ORDERS = Map.of(
            Audit.RUNS, List.of("run DESC"),
            Audit.RUN_OBJECTS, List.of("run DESC", "object"),
            Audit.REJECTS, List.of("run DESC", "object", "file", "line", "column_name"),
            Audit.UNMATCHED, List.of("row_count DESC", "dictionary", "system", "value"));

    private StoredTables() {}

    public static RowBrowser browse(Engine engine, String name) {
        for (Map.Entry<TableName, List<String>> audit : AUDIT_ORDERS.entrySet()) {
            if (name.equals(Audit.SCHEMA + "." + audit.getKey().name())) {
                return engine.tables().contains(audit.getKey())
                        ? new RowBrowser(engine, audit.getKey().toString(), audit.getValue())
                        : new RowBrowser(engine, "(SELECT 0 AS run WHERE false)", List.of());
            }
        }
        ObjectState state = stored(States.of(engine), name);
        return new RowBrowser(
                engine,
                state.tableName().toString(),
                state.identity.stream().map(Sql::name).toList());
    }

    public static String identity(Engine engine, String name) {
        return stored(States.of(engine), name).identity.stream()
                .findFirst()
                .orElseThrow(() -> new MissingException(name + " has no key.", null));
    }

    public static PastRun pastRun(Engine engine, long run) {
        RowRequest ofRun = new RowRequest(Map.of("run", String.valueOf(run)), null, false, 0, Integer.MAX_VALUE);
        List<Map<String, @Nullable Object>> found =
                browse(engine, "audit.runs").page(ofRun).grid().named();
        if (found.isEmpty()) {
            throw new MissingException("There is no run " + run + ".", null);
        }
        return new PastRun(
                found.get(0), browse(engine, "audit.run_objects").page(ofRun).grid());
    }

    static ObjectState stored(States states, String name) {
        return states.find(name)
                .filter(state -> !state.table.isEmpty())
                .orElseThrow(() ->
                        new MissingException(name + " is not stored in the warehouse.", "Run the project first."));
    }
}
