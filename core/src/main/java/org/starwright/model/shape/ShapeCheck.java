package org.starwright.model.shape;

import org.starwright.error.Hints;
import org.starwright.model.yaml.Mapping;
import org.starwright.model.yaml.Node;
import org.starwright.model.yaml.Sequence;

/** Finds the first unknown key, unknown word or misplaced list or map of a file. */
public final class ShapeCheck {
    private ShapeCheck() {}

    public static void check(Value value, Shape expected) {
        if (value.node().isNull()) {
            return;
        }
        Shape shape = expected.fitting(value.node())
                .orElseThrow(() -> value.error(
                        "Expected " + describe(expected) + ", but found " + describe(value.node()) + ".",
                        expected instanceof Shape.Text ? "If it is meant as text, put it in quotes." : null));
        if (shape instanceof Shape.Choice choice) {
            // A word that comes from a variable is checked when it is read.
            if (!value.shown().contains("${")) {
                value.word(choice.words());
            }
        } else if (shape instanceof Shape.ListOf list) {
            for (Value item : value.items()) {
                check(item, list.item());
            }
        } else if (shape instanceof Shape.MapOf map) {
            for (Value.Named entry : value.entries()) {
                check(entry.value(), map.value());
            }
        } else if (shape instanceof Shape.Fields fields) {
            for (Value.Named entry : value.entries()) {
                check(entry.value(), known(entry.name(), fields).shape());
            }
        }
    }

    private static Key known(Value name, Shape.Fields fields) {
        String typed = name.shown();
        return fields.key(typed)
                .orElseThrow(() -> name.error(
                        "Unknown key '" + typed + "'.",
                        Hints.nearest(
                                typed, fields.keys().stream().map(Key::name).toList())));
    }

    private static String describe(Shape shape) {
        if (shape instanceof Shape.Either either) {
            return describe(either.first()) + " or " + describe(either.second());
        }
        if (shape instanceof Shape.Choice choice) {
            return "'" + String.join("' or '", choice.words()) + "'";
        }
        if (shape instanceof Shape.Fields fields) {
            return "a map with keys such as " + fields.keys().get(0);
        }
        return shape instanceof Shape.Text ? "a single value" : shape instanceof Shape.ListOf ? "a list" : "a map";
    }

    private static String describe(Node node) {
        if (node instanceof Mapping map) {
            return map.entries().isEmpty()
                    ? "an empty map"
                    : "a map with '" + map.names().get(0) + "'";
        }
        return node instanceof Sequence ? "a list" : "'" + node + "'";
    }
}
