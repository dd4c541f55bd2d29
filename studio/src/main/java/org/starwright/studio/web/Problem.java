package org.starwright.studio.web;

import io.javalin.http.HttpResponseException;
import io.javalin.http.HttpStatus;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.starwright.api.BusyException;
import org.starwright.error.MissingException;
import org.starwright.error.Position;
import org.starwright.error.StarwrightException;

/** A failure as a page or the API tells it. */
public record Problem(
        int status,
        String message,
        @Nullable String hint,
        @Nullable Position position) {
    public static Problem of(Throwable failure) {
        if (failure instanceof StarwrightException known) {
            HttpStatus status = switch (known.category()) {
                case MODEL -> HttpStatus.BAD_REQUEST;
                case DATA -> HttpStatus.UNPROCESSABLE_CONTENT;
                case SYSTEM -> HttpStatus.INTERNAL_SERVER_ERROR;
            };
            return new Problem(status.getCode(), known.problem(), known.hint(), known.position());
        }
        if (failure instanceof BusyException busy) {
            HttpStatus status = busy.isConflict() ? HttpStatus.CONFLICT : HttpStatus.SERVICE_UNAVAILABLE;
            return of(status.getCode(), String.valueOf(busy.getMessage()));
        }
        if (failure instanceof MissingException missing) {
            return new Problem(
                    HttpStatus.NOT_FOUND.getCode(), String.valueOf(missing.getMessage()), missing.hint(), null);
        }
        if (failure instanceof HttpResponseException refusal) {
            return of(refusal.getStatus(), String.valueOf(refusal.getMessage()));
        }
        // An unforeseen message may hold a secret, so only its kind is told.
        return new Problem(
                HttpStatus.INTERNAL_SERVER_ERROR.getCode(),
                "The request failed with " + failure.getClass().getSimpleName() + ".",
                "Start the studio with STARWRIGHT_TRACE=1 for details.",
                null);
    }

    public static Problem of(int status, String message) {
        return new Problem(status, message, null, null);
    }

    public boolean isBusy() {
        return status == HttpStatus.SERVICE_UNAVAILABLE.getCode();
    }

    public Map<String, Object> json() {
        Map<String, Object> fields = new LinkedHashMap<>();
        fields.put("status", status);
        fields.put("error", message);
        if (hint != null) {
            fields.put("hint", hint);
        }
        if (position != null) {
            fields.put("position", position.toString());
        }
        return fields;
    }
}
