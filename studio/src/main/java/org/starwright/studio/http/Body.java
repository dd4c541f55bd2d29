package org.starwright.studio.http;

import com.fasterxml.jackson.jr.ob.JSON;
import io.javalin.http.BadRequestResponse;
import io.javalin.http.Context;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.starwright.error.Hints;
import org.starwright.error.StarwrightException;
import org.starwright.studio.web.Parameters;

/** A request's JSON object. No body counts as an empty one. */
final class Body {
    private final Map<?, ?> fields;

    private Body(Map<?, ?> fields) {
        this.fields = fields;
    }

    /** Refuses any field but the known ones. */
    static Body of(Context request, String... known) {
        byte[] bytes = request.bodyAsBytes();
        Object parsed;
        try {
            parsed = bytes.length == 0 ? Map.of() : JSON.std.anyFrom(bytes);
        } catch (IOException wrong) {
            throw new BadRequestResponse("The body is not JSON, or is nested more than 1,000 deep.");
        }
        if (!(parsed instanceof Map<?, ?> fields)) {
            throw new BadRequestResponse("The body must be a JSON object.");
        }
        for (Object name : fields.keySet()) {
            if (!List.of(known).contains(name.toString())) {
                throw StarwrightException.model(
                        null,
                        "The body has the unknown field '" + name + "'.",
                        Hints.nearest(name.toString(), List.of(known)));
            }
        }
        return new Body(fields);
    }

    boolean has(String name) {
        return fields.get(name) != null;
    }

    @Nullable
    String text(String name) {
        Object value = fields.get(name);
        if (value == null || value instanceof String) {
            return (String) value;
        }
        throw wrong(name, "a string");
    }

    List<String> texts(String name) {
        Object value = fields.get(name);
        if (value == null) {
            return List.of();
        }
        if (value instanceof List<?> items && items.stream().allMatch(String.class::isInstance)) {
            return items.stream().map(String.class::cast).toList();
        }
        throw wrong(name, "an array of strings");
    }

    boolean flag(String name) {
        Object value = fields.get(name);
        if (value == null || value instanceof Boolean) {
            return Objects.equals(value, true);
        }
        throw wrong(name, "true or false");
    }

    long number(String name, long usual, long least, long most) {
        return has(name) ? Parameters.number(name, String.valueOf(fields.get(name)), least, most) : usual;
    }

    private static BadRequestResponse wrong(String name, String kind) {
        return new BadRequestResponse("'" + name + "' must be " + kind + ".");
    }
}
