package org.starwright.state;

import java.util.List;

/**
 * A fact's link as it was loaded, which is all that re-keying needs.
 *
 * @param time the column that picks the version; empty if there is none
 */
public record StoredLink(String name, String dimension, List<String> by, String time) {
    public String column() {
        return name + "_key";
    }
}
