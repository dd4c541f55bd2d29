package org.starwright.spark;

import java.util.Locale;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.util.CallSite;
import org.starwright.engine.EngineException;
import org.starwright.error.StarwrightException;
import org.starwright.spark.iceberg.Tables;

/** Makes an engine's calls of Spark: so that they can be cancelled and traced, and with their failures worded. */
final class Calls {
    private static final boolean TRACE = System.getenv("STARWRIGHT_TRACE") != null;
    private static final int DESCRIPTION_LENGTH = 40;

    private final Sessions sessions;
    private final Tables tables;
    private final String jobGroup = "starwright-" + UUID.randomUUID();
    private volatile boolean cancelled;

    Calls(Sessions sessions, Tables tables) {
        this.sessions = sessions;
        this.tables = tables;
    }

    void cancel() {
        cancelled = true;
        sessions.context().cancelJobGroup(jobGroup);
    }

    void resume() {
        cancelled = false;
    }

    void run(String sql, Runnable work) {
        call(sql, () -> {
            work.run();
            return true;
        });
    }

    <T> T call(String sql, Callable<T> work) {
        return traced(sql, () -> guarded(sql, work));
    }

    static <T> T traced(String sql, Supplier<T> work) {
        long start = System.nanoTime();
        try {
            return work.get();
        } finally {
            if (TRACE) {
                System.err.printf(Locale.ROOT, "-- %.3f s%n%s;%n", (System.nanoTime() - start) / 1e9, sql);
            }
        }
    }

    <T> T guarded(String sql, Callable<T> work) {
        if (cancelled) {
            throw new EngineException("Interrupted.", sql, null);
        }
        String start = sql.substring(0, Math.min(sql.length(), DESCRIPTION_LENGTH));
        sessions.context().setJobGroup(jobGroup, start, false);
        // Otherwise Spark walks the stack for each step of each plan.
        sessions.context().setCallSite(new CallSite("Starwright", start));
        return sessions.small().withActive(() -> explaining(sql, work));
    }

    <T> T explaining(String sql, Callable<T> work) {
        try {
            return work.call();
        } catch (EngineException | StarwrightException worded) {
            throw worded;
        } catch (Exception failure) {
            if (cancelled) {
                throw new EngineException("Interrupted.", sql, failure);
            }
            if (!(failure instanceof AnalysisException)) {
                // A commit removes the work of the commands that it overtakes.
                tables.requireLatest();
            }
            StarwrightException ofTask = ExceptionUtils.throwableOfType(failure, StarwrightException.class);
            throw ofTask != null ? ofTask : new EngineException(Errors.reason(failure), sql, failure);
        }
    }
}
