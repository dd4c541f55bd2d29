package org.starwright.spark;

import java.io.UncheckedIOException;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.spark.SparkException;
import org.apache.spark.sql.AnalysisException;
import org.starwright.engine.EngineException;

/** Words Spark's failures without their plans and stack traces. */
final class Errors {
    private Errors() {}

    static <T> T worded(String sql, Callable<T> work) {
        try {
            return work.call();
        } catch (Exception e) {
            throw new EngineException(reason(e), sql, e);
        }
    }

    static String reason(Throwable failure) {
        if (failure instanceof AnalysisException refusal) {
            return "Binder Error on Spark: " + firstLine(refusal.getSimpleMessage());
        }
        Throwable cause = ExceptionUtils.getThrowableList(failure).stream()
                .filter(link -> !(link instanceof SparkException || link instanceof UncheckedIOException)
                        || link.getCause() == null)
                .findFirst()
                .orElse(failure);
        return firstLine(Objects.requireNonNullElse(cause.getMessage(), cause.toString()));
    }

    private static String firstLine(String message) {
        return message.strip().lines().findFirst().orElse("").replaceFirst(" SQLSTATE: .*", "");
    }
}
