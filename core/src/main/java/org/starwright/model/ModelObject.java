package org.starwright.model;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.starwright.error.Position;

/** Something that the model builds. All kinds share one namespace. */
public sealed interface ModelObject permits Table, View, Dictionary, Enumeration, Dimension, Calendar, Clock, Fact {
    Header header();

    default String name() {
        return header().name();
    }

    default Position position() {
        return header().position();
    }

    default @Nullable Tree tree() {
        return null;
    }

    /** Its definitions of rows: none for a view, and two for a dictionary with a translation. */
    default List<Rows> parts() {
        return List.of();
    }

    /** The tables that store it, by the name of what each holds. A translation or closure has a name of its own. */
    default Map<String, String> tables() {
        Map<String, String> tables = new LinkedHashMap<>(Map.of(name(), header().table()));
        if (tree() != null) {
            tables.put(Tree.closureOf(name()), Tree.closureOf(name()));
        }
        return tables;
    }
}
