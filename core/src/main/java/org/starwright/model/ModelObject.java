package org.starwright.model;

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
}
