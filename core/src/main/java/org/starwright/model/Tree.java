package org.starwright.model;

/** Parent-child data: the column that holds the parent's key, and the one that names a node. */
public record Tree(Located parent, Located label) {
    public static String closureOf(String object) {
        return object + "_closure";
    }
}
