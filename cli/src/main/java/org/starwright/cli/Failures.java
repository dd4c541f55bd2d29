package org.starwright.cli;

import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.util.Objects;
import java.util.stream.Stream;
import org.starwright.cli.output.Results;
import org.starwright.error.StarwrightException;

/** Turns whatever ended a command into a message and an exit status. */
final class Failures {
    static final int FAILED = 1;
    static final int WRONG = 2;

    private static final String TRACE_VARIABLE = "STARWRIGHT_TRACE";

    private Failures() {}

    static int report(Throwable failure, Invocation invocation, PrintWriter messages) {
        if (failure instanceof Results.ReaderGone) {
            return Shell.DONE;
        }
        StarwrightException worded = word(failure, invocation.isCancelled());
        invocation.log().error(worded);
        if (System.getenv(TRACE_VARIABLE) != null) {
            failure.printStackTrace(messages);
        }
        return worded.category() == StarwrightException.Category.MODEL ? WRONG : FAILED;
    }

    private static StarwrightException word(Throwable failure, boolean cancelled) {
        if (failure instanceof StarwrightException known) {
            return known;
        }
        if (cancelled) {
            return StarwrightException.system("The command was cancelled.", null, failure);
        }
        if (failure instanceof OutOfMemoryError) {
            return StarwrightException.system(
                    "Java ran out of memory. Give it more, for example with JAVA_OPTS=-Xmx4g.", null, failure);
        }
        Throwable cause = failure instanceof UncheckedIOException wrapper
                ? Objects.requireNonNullElse(wrapper.getCause(), failure)
                : failure;
        String reason = Stream.ofNullable(cause.getMessage())
                .flatMap(String::lines)
                .findFirst()
                .orElse("no reason given");
        return StarwrightException.system(
                "The command failed: %s (%s; set %s=1 for details)"
                        .formatted(reason, cause.getClass().getSimpleName(), TRACE_VARIABLE),
                null,
                failure);
    }
}
