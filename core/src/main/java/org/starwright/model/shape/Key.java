package org.starwright.model.shape;

/**
 * A key of the model.
 *
 * @param affectsRows false for a key that is left out of an object's signature
 */
public record Key(String name, Shape shape, String description, boolean affectsRows) {
    public Key(String name, Shape shape, String description) {
        this(name, shape, description, true);
    }

    /** A key whose change is no reason to load an object again. */
    public static Key descriptive(String name, Shape shape, String description) {
        return new Key(name, shape, description, false);
    }

    public boolean is(Key other) {
        return name.equals(other.name);
    }

    @Override
    public String toString() {
        return "'" + name + "'";
    }
}
