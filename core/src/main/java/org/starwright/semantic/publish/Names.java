package org.starwright.semantic.publish;

import java.text.Normalizer;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import org.starwright.sql.ColumnNames;

/** Hands out names that differ, whatever their case. */
final class Names {
    private final Set<String> taken = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);

    /** The first of these that is free, or else the last with a number. */
    String take(String... wishes) {
        for (String wish : wishes) {
            if (taken.add(wish)) {
                return wish;
            }
        }
        return ColumnNames.distinct(wishes[wishes.length - 1], name -> !taken.add(name));
    }

    /** Lower-case ASCII letters, digits and underscores, with a letter first. */
    static String identifier(String name) {
        String plain = Normalizer.normalize(name, Normalizer.Form.NFKD)
                .replaceAll("\\p{M}", "")
                .toLowerCase(Locale.ROOT)
                .replaceAll("[^a-z0-9]+", "_")
                .replaceAll("^_|_$", "");
        return plain.isEmpty() ? "unnamed" : Character.isDigit(plain.charAt(0)) ? "n" + plain : plain;
    }
}
