package org.starwright.cli;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import org.starwright.api.Startup;

/** The process around a {@link Shell}: its streams, its signals and its exit status. */
public final class Main {
    private static final Duration ROLLBACK_WAIT = Duration.ofSeconds(8);
    private static final Duration CANCEL_INTERVAL = Duration.ofMillis(50);

    private Main() {}

    public static void main(String[] arguments) {
        Startup engine = Startup.begin();
        ClassArchive classes = ClassArchive.renewIfUnfit();
        // picocli would otherwise look for Groovy, and load the classes of converters that no option uses.
        System.setProperty("picocli.disable.closures", "true");
        System.setProperty("picocli.converters.excludes", "java.sql.*,java.time.*");
        // Libraries log nowhere, and SLF4J is not to say so on standard error.
        System.setProperty("slf4j.internal.verbosity", "ERROR");
        Shell shell = new Shell(
                Path.of("").toAbsolutePath(),
                new FileOutputStream(FileDescriptor.out),
                new FileOutputStream(FileDescriptor.err),
                Boolean.getBoolean("starwright.terminal"));
        CompletableFuture<Integer> status = new CompletableFuture<>();
        Runtime.getRuntime().addShutdownHook(new Thread(() -> stop(shell, status)));
        status.complete(shell.execute(List.of(arguments)));
        engine.await();
        classes.await();
        System.exit(status.join());
    }

    /** Answers Ctrl-C and SIGTERM. It cancels again and again, since the command may not have reached the engine yet. */
    private static void stop(Shell shell, CompletableFuture<Integer> status) {
        if (status.isDone()) {
            return;
        }
        long deadline = System.nanoTime() + ROLLBACK_WAIT.toNanos();
        while (!status.isDone() && System.nanoTime() < deadline) {
            shell.cancel();
            LockSupport.parkNanos(CANCEL_INTERVAL.toNanos());
        }
        // A command that finished before the signal could stop it must not look failed.
        if (status.getNow(Failures.FAILED) == Shell.DONE) {
            Runtime.getRuntime().halt(Shell.DONE);
        }
    }
}
