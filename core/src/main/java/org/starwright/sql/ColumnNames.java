package org.starwright.sql;

import java.text.Normalizer;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** The rule that turns a source's headings, and names typed in the model, into column names. */
public final class ColumnNames {
    private static final Pattern SEPARATORS = Pattern.compile("[^\\p{L}\\p{M}\\p{N}]+");
    private static final Pattern ENDS = Pattern.compile("^_|_$");

    private ColumnNames() {}

    /** Lower case, with one {@code _} for each run of other characters and none at the ends. May be empty. */
    public static String normalize(String heading) {
        if (isNormal(heading)) {
            return heading;
        }
        String lower = Normalizer.normalize(heading, Normalizer.Form.NFC).toLowerCase(Locale.ROOT);
        return ENDS.matcher(SEPARATORS.matcher(lower).replaceAll("_")).replaceAll("");
    }

    /** Most names are, and a command looks at thousands. */
    private static boolean isNormal(String name) {
        char previous = '_';
        for (int index = 0; index < name.length(); index++) {
            char next = name.charAt(index);
            if (!((next >= 'a' && next <= 'z') || (next >= '0' && next <= '9') || (next == '_' && previous != '_'))) {
                return false;
            }
            previous = next;
        }
        return previous != '_';
    }

    /** Distinct names for a header: a blank heading is {@code column_N} by its place, and a repeat gets {@code _2}. */
    public static List<String> ofHeader(List<String> headings) {
        List<String> plain = headings.stream().map(ColumnNames::normalize).toList();
        Set<String> claimed = new HashSet<>(plain);
        Set<String> names = new LinkedHashSet<>();
        for (String heading : plain) {
            String base = heading.isEmpty() ? "column_" + (names.size() + 1) : heading;
            names.add(
                    distinct(base, name -> names.contains(name) || (!name.equals(heading) && claimed.contains(name))));
        }
        return List.copyOf(names);
    }

    /** The wish, or else the first of {@code wish_2}, {@code wish_3} and so on that is free. */
    public static String distinct(String wish, Predicate<String> isTaken) {
        String name = wish;
        for (int repeat = 2; isTaken.test(name); repeat++) {
            name = wish + "_" + repeat;
        }
        return name;
    }
}
