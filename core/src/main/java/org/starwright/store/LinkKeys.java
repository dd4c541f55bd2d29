package org.starwright.store;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.starwright.row.NumberedInput;
import org.starwright.sql.Sql;
import org.starwright.state.StoredLink;

/** Turns a fact's link values into surrogate keys. */
public interface LinkKeys {
    /** For rows without links. */
    LinkKeys NONE = new LinkKeys() {};

    /** The name under which {@link #resolve} gives a link's key. */
    static String resolved(StoredLink link) {
        return "_key_of_" + link.name();
    }

    /** The relation with each link's key added. A key is null where the dimension has yet to gain the member.
     *
     * @param numbered the inputs whose texts the relation lacks
     */
    default String resolve(String relation, Map<String, NumberedInput> numbered) {
        return relation;
    }

    /** Adds to the dimensions whatever members the relation's rows lack. */
    default void provide(String relation) {}

    /**
     * A link-only column's value where its link's key will not tell it, and else null. Empty if the key always tells.
     *
     * @param anyUnknown whether any of the rows may have key 0
     */
    default Optional<String> unrecoverable(String column, boolean anyUnknown) {
        return Optional.of(Sql.name(column));
    }

    /** The links whose facts with key 0 may find their member later. */
    default List<StoredLink> waiting() {
        return List.of();
    }
}
