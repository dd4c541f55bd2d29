package org.starwright.state;

import java.util.List;
import java.util.Optional;
import org.starwright.engine.TableName;

/**
 * One entry of a run's change record. Taking a run's entries back in reverse order restores each table.
 *
 * @param key the columns that identify the rows concerned
 * @param detail the private table that holds the keys or the former rows, or else as the kind says
 * @param lasting whether undo leaves it in place
 */
public record Change(
        String object, Kind kind, String schema, String table, List<String> key, String detail, boolean lasting) {
    /** What happened to the table. */
    public enum Kind {
        /** It did not exist before. */
        CREATED,
        /** It was rewritten, altered or dropped. The detail holds all of it as it was. */
        REPLACED,
        /** It had the name in the detail. If that is its own, a view was redefined, or the key has former column names. */
        RENAMED,
        /** Rows were added. The detail holds their keys. */
        ADDED,
        /** Rows were added whose one key column starts at the number in the detail. */
        APPENDED,
        /** Rows were changed or removed. The detail holds them as they were. */
        OVERWRITTEN
    }

    public TableName tableName() {
        return new TableName(schema, table);
    }

    boolean isRedefinition() {
        return kind == Kind.RENAMED && detail.equals(table);
    }

    /** The private table that the entry owns, if it has one. */
    public Optional<TableName> copy() {
        return kind == Kind.REPLACED || kind == Kind.ADDED || kind == Kind.OVERWRITTEN
                ? Optional.of(PrivateSchema.table(detail))
                : Optional.empty();
    }
}
