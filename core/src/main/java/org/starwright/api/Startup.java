package org.starwright.api;

import java.util.HashSet;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.starwright.engine.TableName;
import org.starwright.engine.duckdb.DuckDb;
import org.starwright.state.Json;
import org.starwright.state.ObjectState;

/** Gets the engine ready on another thread, while a short-lived program reads its arguments and its model. */
public final class Startup implements Runnable {
    private final CompletableFuture<Boolean> loaded = new CompletableFuture<>();

    private Startup() {}

    public static Startup begin() {
        Startup startup = new Startup();
        Thread thread = new Thread(startup, "startup");
        thread.setDaemon(true);
        thread.start();
        return startup;
    }

    /** A process must not exit while it is loading a native library. */
    public void await() {
        loaded.join();
    }

    @Override
    public void run() {
        try {
            DuckDb.load();
        } catch (ClassNotFoundException | LinkageError failure) {
            // The command that needs the engine meets the same failure, and reports it.
            return;
        } finally {
            loaded.complete(true);
        }
        // The first record that is compared, and the first state that is written and read, link much code.
        ObjectState sample = new ObjectState();
        sample.loads = new HashSet<>(List.of(new TableName("", "a"), new TableName("", "a"))).size();
        Json.read(ObjectState.class, Json.write(sample));
    }
}
