package org.starwright.cli;

import java.time.Duration;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.starwright.api.Project;
import org.starwright.error.StarwrightException;

/**
 * Runs whenever the project's files have changed and then stayed as they are for a while. It looks at sizes and times,
 * which also works on network shares, and holds no lock between runs.
 */
final class Watch {
    private static final Duration POLL = Duration.ofMillis(250);

    /** A locked warehouse or a server that is down may mend itself, with no file changing. */
    private static final Duration RETRY = Duration.ofSeconds(30);

    private final Invocation invocation;
    private final Duration settling;

    Watch(Invocation invocation, Duration settling) {
        this.invocation = invocation;
        this.settling = settling;
    }

    /** Returns when the command is cancelled between runs. A run that fails is told, and watching goes on. */
    void keep(Supplier<Project> opener, Consumer<Project> run) {
        Project project = opener.get();
        Set<String> handled = Set.of();
        Set<String> seen = project.sourceStamps();
        long due = System.nanoTime() + settling.toNanos();
        while (!invocation.isCancelled()) {
            LockSupport.parkNanos(POLL.toNanos());
            Set<String> now = project.sourceStamps();
            if (!now.equals(seen)) {
                seen = now;
                due = System.nanoTime() + settling.toNanos();
            } else if (!now.equals(handled) && System.nanoTime() - due >= 0 && !invocation.isCancelled()) {
                handled = now;
                try {
                    project = opener.get();
                    run.accept(project);
                } catch (StarwrightException failure) {
                    if (invocation.isCancelled()) {
                        throw failure;
                    }
                    invocation.log().error(failure);
                    if (failure.category() == StarwrightException.Category.SYSTEM) {
                        handled = Set.of();
                        due = System.nanoTime() + RETRY.toNanos();
                    }
                }
                invocation.log().note("Watching for changed files. Ctrl-C ends it.");
            }
        }
    }
}
