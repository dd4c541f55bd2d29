package org.starwright.state;

import java.util.ArrayList;
import java.util.List;
import org.starwright.engine.Engine;
import org.starwright.engine.EngineException;

/** The warehouse's views, which hold no rows and so are made again from their states. */
public final class StoredViews {
    private StoredViews() {}

    static List<ObjectState> all(Engine engine) {
        return new States(engine, true)
                .all().stream()
                        .filter(state -> state.details.containsKey(Undo.VIEW_SQL))
                        .toList();
    }

    /** A view may read another, so those that cannot be made yet get a further turn. */
    public static void create(Engine engine) {
        List<ObjectState> pending = new ArrayList<>(all(engine));
        while (pending.removeIf(view -> create(engine, view))) {
            // Each turn makes at least one.
        }
    }

    private static boolean create(Engine engine, ObjectState view) {
        try {
            engine.execute("CREATE VIEW %s AS %s".formatted(view.tableName(), view.details.get(Undo.VIEW_SQL)));
            return true;
        } catch (EngineException readsAnother) {
            return false;
        }
    }
}
