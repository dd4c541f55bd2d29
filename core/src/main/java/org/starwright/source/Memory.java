package org.starwright.source;

import java.util.Map;

/**
 * What earlier loads of an object settled. It is kept in the warehouse, so its texts are a stored format.
 *
 * @param types the recognised type of each input that has one, as the model spells it
 * @param spellings how each input's dates and numbers were spelt, or that files disagreed
 */
public record Memory(Map<String, String> types, Map<String, String> spellings) {
    public static final Memory NONE = new Memory(Map.of(), Map.of());
}
