package org.starwright.model.shape;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.starwright.model.yaml.Node;
import org.starwright.model.yaml.Scalar;
import org.starwright.model.yaml.Sequence;

/** What may stand at some place in the model. Null fits every shape, and means that nothing is said. */
public sealed interface Shape {
    /**
     * Any single value.
     *
     * @param quotesMatter whether quotes change its meaning, as they make a number in a row text
     */
    record Text(boolean quotesMatter) implements Shape {}

    /** One of some words. */
    record Choice(List<String> words) implements Shape {}

    /** A list. */
    record ListOf(Shape item) implements Shape {}

    /** A map whose keys the user chooses. */
    record MapOf(Shape value) implements Shape {}

    /**
     * A map with known keys.
     *
     * @param name its name in the JSON Schema
     */
    record Fields(String name, List<Key> keys) implements Shape {
        public Optional<Key> key(String wanted) {
            for (Key key : keys) {
                if (key.name().equals(wanted)) {
                    return Optional.of(key);
                }
            }
            return Optional.empty();
        }

        public Fields with(Key... more) {
            return with(List.of(more));
        }

        public Fields with(List<Key> more) {
            List<Key> all = new ArrayList<>(keys);
            all.addAll(more);
            return new Fields(name, List.copyOf(all));
        }
    }

    /** Alternatives, of which one at most is a single value, one a list and one a map. */
    record Either(Shape first, Shape second) implements Shape {}

    default Shape or(Shape other) {
        return new Either(this, other);
    }

    /** The alternative that is of the node's kind: a single value, a list or a map. */
    default Optional<Shape> fitting(Node node) {
        if (this instanceof Either either) {
            Optional<Shape> first = either.first().fitting(node);
            return first.isPresent() ? first : either.second().fitting(node);
        }
        boolean fits = node instanceof Scalar
                ? this instanceof Text || this instanceof Choice
                : node instanceof Sequence ? this instanceof ListOf : this instanceof MapOf || this instanceof Fields;
        return fits ? Optional.of(this) : Optional.empty();
    }
}
