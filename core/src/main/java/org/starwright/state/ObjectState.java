package org.starwright.state;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.starwright.engine.TableName;
import org.starwright.model.ObjectKind;
import org.starwright.sql.SqlType;

/**
 * What the warehouse remembers of one dataset, view or enumeration. It is stored as JSON, so these fields' names are
 * part of the format.
 */
public final class ObjectState {
    public String name = "";

    public ObjectKind kind = ObjectKind.NONE;

    /** The stored table or view; empty if there is none. */
    public String table = "";

    /** A digest of the definition by which it was last loaded; empty until it has been loaded. */
    public String definition = "";

    /** Differs whenever its rows do. */
    public String version = "";

    /** The version of each thing that it depends on, as of its last load. */
    public Map<String, String> seen = new LinkedHashMap<>();

    /** How many times it has been loaded. */
    public long loads;

    /** The business key. */
    public List<String> key = new ArrayList<>();

    /** The columns that tell its stored rows apart; empty for a table without a key. */
    public List<String> identity = new ArrayList<>();

    public List<StoredColumn> columns = new ArrayList<>();
    public List<StoredLink> links = new ArrayList<>();

    /** Each source column, with the first batch that had it. */
    public Map<String, Long> sourceColumns = new LinkedHashMap<>();

    public Map<String, String> recognisedTypes = new LinkedHashMap<>();
    public Map<String, String> spellings = new LinkedHashMap<>();
    public List<LoadedFile> files = new ArrayList<>();

    /** The hash of each content that has been appended, with the name that it had. */
    public Map<String, String> appended = new LinkedHashMap<>();

    /** How many of its rejected rows wait to be tried again. */
    public long waitingRejects;

    /** What one kind of object needs besides, such as a calendar's range or a view's SQL. */
    public Map<String, String> details = new LinkedHashMap<>();

    public boolean is(ObjectKind other) {
        return kind == other;
    }

    public boolean loaded() {
        return !definition.isEmpty();
    }

    public TableName tableName() {
        return TableName.of(table);
    }

    /** The private table of the values that the users' table lacks. */
    /** The columns of the identity that are never null. A translation may lack its system. */
    public List<String> requiredIdentity() {
        return is(ObjectKind.TRANSLATION) ? List.of() : identity;
    }

    public TableName keptTable() {
        return PrivateSchema.tableOf(name, "kept");
    }

    /** The columns of the users' table, in order. */
    public List<StoredColumn> tableColumns() {
        return columns.stream()
                .filter(column -> column.in(StoredColumn.Place.TABLE))
                .toList();
    }

    /** The columns of the private table, besides those that tie it to the users' table. */
    public List<StoredColumn> keptColumns() {
        return columns.stream()
                .filter(column -> !column.in(StoredColumn.Place.TABLE))
                .toList();
    }

    /** The column as users see it. */
    public Optional<StoredColumn> column(String column) {
        return columns.stream()
                .filter(stored -> stored.name().equals(column) && stored.role() != StoredColumn.Role.RETIRED)
                .findFirst();
    }

    public SqlType type(String column) {
        return column(column).orElseThrow().type();
    }

    public boolean has(String column) {
        return column(column).isPresent();
    }
}
