package org.starwright.model.read;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.starwright.model.Located;
import org.starwright.model.Tree;
import org.starwright.model.shape.Key;
import org.starwright.model.shape.Shapes;
import org.starwright.model.shape.Value;

/** Reads {@code tree}. */
final class TreeReader {
    private static final Key PARENT = new Key("parent", Shapes.TEXT, "The column that holds the parent's key.");
    private static final Key LABEL = new Key("label", Shapes.TEXT, "The column that names a node. Default: the key.");
    static final Key TREE = new Key(
            "tree", Shapes.fields("tree", PARENT, LABEL), "Adds levels, a path and a closure to parent-child rows.");

    private TreeReader() {}

    static @Nullable Tree read(Value object, List<Located> key) {
        Value tree = object.find(TREE).orElse(null);
        if (tree == null) {
            return null;
        }
        if (key.size() != 1) {
            throw tree.error(
                    "'tree' needs a 'key' of one column.", "Name the column that 'parent' refers to as 'key'.");
        }
        if (!object.flag(Section.STORE, true)) {
            throw tree.error(
                    "'tree' adds its columns and closure to a stored table, and this one has 'store: false'.",
                    "Remove one of the two.");
        }
        return new Tree(
                tree.require(PARENT).column(),
                tree.find(LABEL).map(Value::column).orElse(key.get(0)));
    }
}
