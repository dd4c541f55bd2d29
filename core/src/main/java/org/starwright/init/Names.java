package org.starwright.init;

import java.text.Normalizer;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.starwright.sql.ColumnNames;

/** Hands out valid names that are distinct, as are the tables that they are stored in. */
final class Names {
    private static final int MOST_CHARACTERS = 60;

    private final Set<String> taken = new HashSet<>();
    private final Set<String> columns = new HashSet<>();

    static Names ofObjects() {
        Names names = new Names();
        names.taken.addAll(List.of("raw", "audit"));
        return names;
    }

    /** From now on no name is given whose generated {@code NAME_key} would be one of these columns. */
    void avoidKeys(Collection<String> names) {
        columns.addAll(names);
    }

    String claim(String wish) {
        String plain = ColumnNames.normalize(
                Normalizer.normalize(wish, Normalizer.Form.NFKD).replaceAll("\\p{M}", ""));
        plain = plain.substring(
                0, plain.offsetByCodePoints(0, Math.min(MOST_CHARACTERS, plain.codePointCount(0, plain.length()))));
        String base = ColumnNames.normalize(plain.matches("\\p{L}.*") ? plain : "data_" + plain);
        String name = ColumnNames.distinct(
                base,
                candidate -> columns.contains(candidate + "_key")
                        || spellings(candidate).anyMatch(taken::contains));
        spellings(name).forEach(taken::add);
        return name;
    }

    private static Stream<String> spellings(String name) {
        return Stream.of(name, "dim_" + name, "fact_" + name);
    }
}
