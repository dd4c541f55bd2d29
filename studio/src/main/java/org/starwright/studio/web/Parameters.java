package org.starwright.studio.web;

import io.javalin.http.BadRequestResponse;
import io.javalin.http.Context;
import io.javalin.http.NotFoundResponse;
import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads a request's parameters, and words what is wrong with them. An empty one counts as absent. */
public final class Parameters {
    private static final Pattern NUMBER = Pattern.compile("\\d{1,18}");
    private static final Pattern WITH_OFFSET = Pattern.compile(".*T.*(Z|[+-]\\d\\d:\\d\\d)");

    private Parameters() {}

    public static @Nullable String optional(Context request, String name) {
        String value = request.queryParam(name);
        return value == null || value.isBlank() ? null : value;
    }

    public static String required(Context request, String name) {
        String value = optional(request, name);
        if (value == null) {
            throw new BadRequestResponse("The parameter '" + name + "' is missing.");
        }
        return value;
    }

    public static List<String> all(Context request, String name) {
        return request.queryParams(name).stream()
                .filter(value -> !value.isBlank())
                .toList();
    }

    public static long number(Context request, String name, long usual, long least, long most) {
        String value = optional(request, name);
        return value == null ? usual : number(name, value, least, most);
    }

    public static long number(String name, String value, long least, long most) {
        if (!NUMBER.matcher(value).matches() || Long.parseLong(value) < least || Long.parseLong(value) > most) {
            throw new BadRequestResponse("'%s' takes a whole number from %s to %s.".formatted(name, least, most));
        }
        return Long.parseLong(value);
    }

    public static long pathNumber(Context request, String name) {
        if (!NUMBER.matcher(request.pathParam(name)).matches()) {
            throw new NotFoundResponse("There is nothing at this address.");
        }
        return Long.parseLong(request.pathParam(name));
    }

    /** A date means its midnight, and a time with an offset is moved into the project's zone. */
    public static LocalDateTime time(String name, String text, ZoneId zone) {
        String iso = text.strip().replaceFirst("^(\\S{10}) ", "$1T");
        try {
            LocalDateTime time = WITH_OFFSET.matcher(iso).matches()
                    ? OffsetDateTime.parse(iso).atZoneSameInstant(zone).toLocalDateTime()
                    : LocalDateTime.parse(iso.contains("T") ? iso : iso + "T00:00");
            if (Character.isDigit(iso.charAt(0))) {
                return time;
            }
        } catch (DateTimeException wrong) {
            // Told below, as is a year with a sign.
        }
        throw new BadRequestResponse(
                "'%s' takes a date such as 2024-05-01, or a time such as 2024-05-01T12:00:00.".formatted(name));
    }
}
