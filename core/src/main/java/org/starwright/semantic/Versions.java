package org.starwright.semantic;

import com.dynatrace.hash4j.hashing.Hashing;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Function;
import org.starwright.engine.Engine;
import org.starwright.sql.Sql;
import org.starwright.state.Audit;
import org.starwright.state.ObjectState;
import org.starwright.state.States;
import org.starwright.state.Undo;

/** Tells when a stored object's rows have changed. */
public final class Versions {
    private final Engine engine;
    private final States states;
    private final Function<String, Optional<String>> written;

    /**
     * Prepares to tell.
     *
     * @param written the version that the open run has given an object, if it has
     */
    Versions(Engine engine, States states, Function<String, Optional<String>> written) {
        this.engine = engine;
        this.states = states;
        this.written = written;
    }

    /** For a warehouse that no run is changing. */
    public Versions(Engine engine, States states) {
        this(engine, states, object -> Optional.empty());
    }

    /** Differs whenever the object's rows do, within one warehouse. */
    public String of(String object) {
        ObjectState state = states.get(object);
        String sql = state.details.get(Undo.VIEW_SQL);
        if (sql == null) {
            return written.apply(object).orElse(state.version);
        }
        return engine.parser().isVolatile(sql)
                ? Instant.now().toString()
                : digest(sql + Sql.list(state.seen.keySet(), this::of));
    }

    /** The same among all warehouses, each of which counts its runs from 1. */
    public String anywhere(String object) {
        return digest(engine.row("SELECT min(started_at) FROM " + Audit.RUNS).text(0) + " " + of(object));
    }

    static String digest(String text) {
        return Long.toHexString(Hashing.xxh3_64().hashCharsToLong(text));
    }
}
