package org.starwright.cli.nights;

import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;

/** One member's versions, worked out from all that was ever said of it. */
final class Timeline {
    private static final LocalDateTime FIRST = LocalDateTime.of(1900, 1, 1, 0, 0);
    private static final LocalDateTime LAST = LocalDateTime.of(9999, 12, 31, 0, 0);
    private static final DateTimeFormatter SPELLING = DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss", Locale.ROOT);

    /** The values with history, and those that are overwritten. A deletion has neither. */
    private record Statement(String tracked, String overwritten, boolean deleted) {}

    private final NavigableMap<LocalDateTime, Statement> statements = new TreeMap<>();

    void saw(LocalDateTime time, String tracked, String overwritten) {
        statements.put(time, new Statement(tracked, overwritten, false));
    }

    void deleted(LocalDateTime time) {
        statements.put(time, new Statement("", "", true));
    }

    /** Each version's tracked values and whether it is a deletion, by its start. */
    private NavigableMap<LocalDateTime, String> versions() {
        NavigableMap<LocalDateTime, String> versions = new TreeMap<>();
        String tracked = "";
        for (Map.Entry<LocalDateTime, Statement> entry : statements.entrySet()) {
            tracked = entry.getValue().deleted() ? tracked : entry.getValue().tracked();
            String values = tracked + "," + entry.getValue().deleted();
            if (versions.isEmpty() || !versions.lastEntry().getValue().equals(values)) {
                versions.put(versions.isEmpty() ? FIRST : entry.getKey(), values);
            }
        }
        return versions;
    }

    /** As {@code key,version,from,to,is_current,tracked...,is_deleted,overwritten...}. */
    List<String> rows(String key) {
        String overwritten = statements.descendingMap().values().stream()
                .filter(statement -> !statement.deleted())
                .findFirst()
                .orElseThrow()
                .overwritten();
        NavigableMap<LocalDateTime, String> versions = versions();
        List<String> rows = new ArrayList<>();
        versions.forEach((from, values) -> {
            LocalDateTime to = Objects.requireNonNullElse(versions.higherKey(from), LAST);
            rows.add(String.join(
                    ",",
                    key,
                    "" + (rows.size() + 1),
                    SPELLING.format(from),
                    SPELLING.format(to),
                    "" + to.equals(LAST),
                    values,
                    overwritten));
        });
        return rows;
    }

    /** What a fact of that time links to, as its key, its version and whether it is inferred. */
    static String link(Map<String, Timeline> members, String key, String time) {
        Timeline member = members.get(key);
        if (key.isEmpty()) {
            return "unknown";
        }
        return member == null
                ? key + " 1 true"
                : key + " "
                        + member.versions()
                                .headMap(LocalDateTime.parse(time), true)
                                .size() + " false";
    }
}
