package org.starwright.target;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.starwright.engine.TableName;
import org.starwright.sql.Sql;
import org.starwright.state.Change;

/**
 * The rows of a table that some runs have touched. A copy catches up by removing the {@link #staleKeys} and all from
 * {@link #firstAppended} on, and adding the {@link #rows}.
 */
record Delta(TableName table, List<String> key, List<Change> changes) {
    /** Empty if the table changed as a whole, or was recorded by several keys. */
    static Optional<Delta> of(TableName table, List<Change> changes) {
        List<String> key = changes.isEmpty() ? List.of() : changes.get(0).key();
        return changes.stream()
                        .allMatch(change -> !key.isEmpty() && change.key().equals(key))
                ? Optional.of(new Delta(table, key, changes))
                : Optional.empty();
    }

    boolean isEmpty() {
        return changes.isEmpty();
    }

    /** Whether rows were only added, under keys that no copy can have. */
    boolean onlyAdds() {
        return changes.stream().noneMatch(Delta::mayBeCopied);
    }

    /** What an undo leaves is lasting, and names rows that were added and are gone again. */
    private static boolean mayBeCopied(Change change) {
        return change.kind() == Change.Kind.OVERWRITTEN || change.lasting();
    }

    OptionalLong firstAppended() {
        return changes.stream()
                .filter(change -> change.kind() == Change.Kind.APPENDED)
                .mapToLong(change -> Long.parseLong(change.detail()))
                .min();
    }

    /** A query of the keys whose rows a copy may hold as they were. */
    Optional<String> staleKeys() {
        return keys(changes.stream().filter(Delta::mayBeCopied));
    }

    /** A query of the keys of all touched rows, but for those appended. */
    Optional<String> touchedKeys() {
        return keys(changes.stream());
    }

    private Optional<String> keys(Stream<Change> chosen) {
        String all = chosen.flatMap(change -> change.copy().stream())
                .map(copy -> "SELECT %s FROM %s".formatted(Sql.names(key), copy))
                .collect(Collectors.joining(" UNION ALL "));
        return all.isEmpty() ? Optional.empty() : Optional.of("SELECT DISTINCT * FROM (" + all + ") k");
    }

    /** A query of the touched rows as they are now. */
    String rows() {
        List<String> parts = new ArrayList<>();
        OptionalLong first = firstAppended();
        touchedKeys()
                .ifPresent(keys -> parts.add("SELECT t.* FROM %s t SEMI JOIN (%s) n ON %s%s"
                        .formatted(
                                table,
                                keys,
                                Sql.same("t", "n", key),
                                first.isPresent()
                                        ? " WHERE " + Sql.qualified("t", key) + " < " + first.getAsLong()
                                        : "")));
        first.ifPresent(
                number -> parts.add("SELECT * FROM %s WHERE %s >= %s".formatted(table, Sql.names(key), number)));
        return String.join(" UNION ALL ", parts);
    }
}
