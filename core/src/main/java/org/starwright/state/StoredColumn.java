package org.starwright.state;

import org.starwright.sql.Column;
import org.starwright.sql.SqlType;

/**
 * A column whose values the warehouse can give back.
 *
 * @param typeName as the model spells it
 * @param origin the source column of an input, or what a lookup matched on; else empty
 * @param since the object's first load that knew the column
 */
public record StoredColumn(String name, String typeName, Place place, Role role, String origin, long since) {
    /** Where the values are. */
    public enum Place {
        /** In the users' table. */
        TABLE,
        /** In the object's private table of kept values. */
        KEPT,
        /** In the dimension that a link points to, and among the kept values only where the link has key 0. */
        LINK
    }

    /** Where the values came from. */
    public enum Role {
        INPUT,
        DERIVED,
        /** Added by the store, such as a surrogate key. */
        GENERATED,
        /** No longer in the model, and kept until it is pruned. */
        RETIRED
    }

    public static StoredColumn of(String name, SqlType type, Place place, Role role, String origin) {
        return new StoredColumn(
                name,
                type.is(SqlType.Kind.OTHER) ? "engine:" + type.engineName() : type.toString(),
                place,
                role,
                origin,
                0);
    }

    public static StoredColumn generated(String name, SqlType type, Place place) {
        return of(name, type, place, Role.GENERATED, "");
    }

    public SqlType type() {
        return typeName.startsWith("engine:")
                ? SqlType.other(typeName.substring("engine:".length()))
                : SqlType.parse(typeName).orElse(SqlType.UNTYPED);
    }

    public Column column() {
        return new Column(name, type());
    }

    public boolean in(Place where) {
        return place == where;
    }

    /** Whether it is an input or is computed from inputs. */
    public boolean holdsData() {
        return role == Role.INPUT || role == Role.DERIVED;
    }

    public StoredColumn with(Place newPlace, Role newRole, long newSince) {
        return new StoredColumn(name, typeName, newPlace, newRole, origin, newSince);
    }
}
