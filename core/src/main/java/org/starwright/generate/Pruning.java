package org.starwright.generate;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.starwright.state.Audit;
import org.starwright.state.PrivateSchema;

/** Takes out of a run's statements those that only keep its books, and those whose results nothing reads. */
final class Pruning {
    /** A scratch table's name: its number, and its purpose. */
    static final Pattern SCRATCH = Pattern.compile("(?<![\\p{L}\\p{N}_])_\\d+_([\\p{L}\\p{M}\\p{N}_]*)");

    private static final String WRITE =
            "\\s*(?:(?:CREATE(?: OR REPLACE)?(?: TEMP)?|DROP|ALTER) (?:TABLE|VIEW)(?: IF EXISTS)?|INSERT INTO|UPDATE|DELETE FROM) ";
    private static final Pattern WRITES_SCRATCH = Pattern.compile(WRITE + "\"(" + SCRATCH.pattern() + ")\"");
    private static final Pattern KEEPS_BOOKS = Pattern.compile(WRITE
            + "(?:\"%s\"\\.|\"%s\"\\.\"(?:change_\\d+_\\d+|[^\"]*:rejects)\")"
                    .formatted(Audit.SCHEMA, PrivateSchema.NAME));

    /** These show a reviewer what makes a row bad. */
    private static final Set<String> CHECKS = Set.of("bad", "warned");

    private Pruning() {}

    static List<Recorded> of(List<Recorded> statements) {
        Set<String> read = new HashSet<>();
        Deque<Recorded> kept = new ArrayDeque<>();
        for (int index = statements.size() - 1; index >= 0; index--) {
            Recorded statement = statements.get(index);
            Matcher scratch = WRITES_SCRATCH.matcher(statement.sql());
            boolean wanted = scratch.lookingAt()
                    ? !statement.sql().startsWith("DROP")
                            && (read.contains(scratch.group(1)) || CHECKS.contains(scratch.group(2)))
                    : !KEEPS_BOOKS.matcher(statement.sql()).lookingAt();
            if (wanted) {
                kept.addFirst(statement);
                SCRATCH.matcher(statement.sql()).results().forEach(name -> read.add(name.group()));
            }
        }
        return List.copyOf(kept);
    }

    /** The scratch table or view that the statement writes to, if it writes to one. */
    static Optional<String> scratchOf(Recorded statement) {
        Matcher scratch = WRITES_SCRATCH.matcher(statement.sql());
        return scratch.lookingAt() ? Optional.of(scratch.group(1)) : Optional.empty();
    }
}
