package org.starwright.target;

import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;
import org.starwright.database.Session;
import org.starwright.error.StarwrightException;
import org.starwright.model.Model;
import org.starwright.model.Target;

/** Logs in to the targets while the warehouse loads, since that takes a short run a tenth of its time. */
public final class EarlySessions implements AutoCloseable {
    /** A connection that has been idle for longer may have been cut. */
    private static final Duration FRESH = Duration.ofSeconds(20);

    private static final ThreadLocal<@Nullable EarlySessions> OPEN = new ThreadLocal<>();

    private final long started = System.nanoTime();
    private final Map<String, CompletableFuture<Optional<Session>>> sessions = new HashMap<>();

    /** Serves this thread's syncs until it is closed. */
    public EarlySessions(Model model) {
        for (Target target : model.databases().targets().values()) {
            sessions.put(
                    target.name(),
                    CompletableFuture.supplyAsync(
                            () -> Session.canWait(target.connection())
                                    ? Optional.of(connect(model, target))
                                    : Optional.empty(),
                            work -> {
                                Thread thread = new Thread(work, "connect " + target.name());
                                thread.setDaemon(true);
                                thread.start();
                            }));
        }
        OPEN.set(this);
    }

    private static Session connect(Model model, Target target) {
        return Session.forWriting(model, target.connection(), TargetHook.subject(target));
    }

    /** The session that was opened early, or else a new one. A refused login is not tried twice. */
    static Session take(Model model, Target target) {
        EarlySessions open = OPEN.get();
        CompletableFuture<Optional<Session>> early = open != null && System.nanoTime() - open.started < FRESH.toNanos()
                ? open.sessions.remove(target.name())
                : null;
        try {
            return (early == null ? Optional.<Session>empty() : early.join()).orElseGet(() -> connect(model, target));
        } catch (CompletionException failure) {
            throw failure.getCause() instanceof StarwrightException known ? known : failure;
        }
    }

    @Override
    public void close() {
        OPEN.remove();
        sessions.replaceAll((name, unused) -> unused.whenComplete((session, failure) -> {
            if (failure == null) {
                session.ifPresent(Session::close);
            }
        }));
    }
}
