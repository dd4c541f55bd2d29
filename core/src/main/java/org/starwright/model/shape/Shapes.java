package org.starwright.model.shape;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** The words in which readers declare shapes. */
public final class Shapes {
    public static final Shape TEXT = new Shape.Text(false);
    public static final Shape TEXTS = oneOrMany(TEXT);
    public static final Shape DATUM = new Shape.Text(true);
    public static final Shape FLAG = choice("true", "false");

    private Shapes() {}

    public static Shape.Choice choice(String... words) {
        return new Shape.Choice(List.of(words));
    }

    /** The constants of an enum, in lower case. */
    public static Shape.Choice choice(Enum<?>[] constants) {
        List<String> words = new ArrayList<>();
        for (Enum<?> constant : constants) {
            words.add(constant.name().toLowerCase(Locale.ROOT));
        }
        return new Shape.Choice(List.copyOf(words));
    }

    public static Shape listOf(Shape item) {
        return new Shape.ListOf(item);
    }

    public static Shape oneOrMany(Shape item) {
        return item.or(listOf(item));
    }

    public static Shape mapOf(Shape value) {
        return new Shape.MapOf(value);
    }

    public static Shape.Fields fields(String name, Key... keys) {
        return new Shape.Fields(name, List.of(keys));
    }
}
