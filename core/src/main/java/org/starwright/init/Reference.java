package org.starwright.init;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * Columns of one table that hold the key of another, or of the same.
 *
 * @param strength orders the rivals for one column
 */
record Reference(Profile child, List<String> columns, Profile parent, Key key, double strength, String reason) {
    boolean isToItself() {
        return child.equals(parent);
    }

    /** As a lookup's {@code match}. */
    Map<String, Object> match() {
        Map<String, Object> match = new LinkedHashMap<>();
        for (int index = 0; index < columns.size(); index++) {
            match.put(columns.get(index), key.columns().get(index));
        }
        return match;
    }

    /** What the child calls the parent: {@code manager} for {@code manager_id}. */
    String role() {
        String stem = Vocabulary.stem(columns.get(0));
        String thing = Vocabulary.singular(parent.name);
        // Such as ownerno, which a source spelt ownerNo.
        boolean isNumberOfThing = stem.matches(Pattern.quote(thing) + "(no|nr|num)");
        return columns.size() > 1 || stem.isEmpty() || isNumberOfThing ? thing : stem;
    }
}
