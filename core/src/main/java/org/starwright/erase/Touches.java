package org.starwright.erase;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.starwright.engine.Engine;
import org.starwright.engine.Scratch;
import org.starwright.engine.TableName;
import org.starwright.row.RunContext;
import org.starwright.sql.Sql;
import org.starwright.state.TableWriter;

/**
 * Changes tables in place, and afterwards writes the changed rows over themselves through the change record. So targets
 * follow, and what the record keeps of those rows is already blank.
 */
final class Touches {
    private final RunContext context;
    private final Engine engine;
    private final Map<TableName, Touch> touched = new LinkedHashMap<>();

    /** @param key empty for a table that is written whole */
    private record Touch(String object, List<String> key, List<Scratch> keys) {}

    Touches(RunContext context) {
        this.context = context;
        this.engine = context.engine();
    }

    void update(String object, Holdings.Held table, List<String> key, String assignments, String rows) {
        if (note(object, table, key, rows)) {
            engine.execute("UPDATE %s SET %s WHERE %s".formatted(table.name(), assignments, rows));
        }
    }

    void delete(String object, Holdings.Held table, String rows) {
        if (note(object, table, List.of(), rows)) {
            engine.execute("DELETE FROM %s WHERE %s".formatted(table.name(), rows));
        }
    }

    /** Returns whether there are any such rows. */
    private boolean note(String object, Holdings.Held table, List<String> key, String rows) {
        Scratch keys = engine.materialize(
                "touched",
                "SELECT DISTINCT %s FROM %s WHERE %s"
                        .formatted(key.isEmpty() ? "1" : Sql.names(key), table.name(), rows));
        if (!keys.isEmpty() && table.isLive()) {
            touched.computeIfAbsent(table.name(), absent -> new Touch(object, key, new ArrayList<>()))
                    .keys()
                    .add(keys);
        }
        return !keys.isEmpty();
    }

    /** Call it once nothing is left to blank. */
    void record() {
        touched.forEach((table, touch) -> {
            TableWriter writer = context.journal().lastingWriter(touch.object(), table);
            if (touch.key().isEmpty()) {
                writer.rewrite(engine.describe("SELECT * FROM " + table), "SELECT * FROM " + table);
            } else {
                writer.update(
                        touch.key(),
                        List.of(),
                        touch.keys().stream()
                                .map(keys -> "SELECT * FROM " + keys)
                                .collect(Collectors.joining(" UNION ", "(", ")")));
            }
        });
    }
}
