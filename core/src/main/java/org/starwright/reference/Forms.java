package org.starwright.reference;

import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.starwright.engine.Dialect;
import org.starwright.model.Dictionary;

/** The SQL for the forms in which a dictionary compares values and systems. */
public final class Forms {
    /** Letters that Unicode does not take apart into a base and a mark, and the plain letters that they match. */
    private static final String STROKED = "ŁłØøĐđĦħŦŧıÐð";

    private static final String UNSTROKED = "LlOoDdHhTtiDd";
    private static final Map<String, String> LIGATURES =
            new TreeMap<>(Map.of("ß", "ss", "Æ", "AE", "æ", "ae", "Œ", "OE", "œ", "oe"));

    /** Any run of white space but one plain space, which it would take long to replace by itself. */
    private static final String UNUSUAL_SPACES = "[\\p{Z}\\s]{2,}|[^\\P{Z} ]|[^\\S ]";

    /** Printable ASCII without a space at either end, as most texts are. */
    private static final String PLAIN = "[!-~]([ -~]*[!-~])?";

    private Forms() {}

    public static String system(String text) {
        return "lower(trim(" + text + "))";
    }

    /** What is left of a text when all that is ignored is taken out. */
    public static String value(Dialect dialect, Set<Dictionary.Ignored> ignored, String text) {
        return ignored.contains(Dictionary.Ignored.PUNCTUATION)
                ? ofAnyText(dialect, ignored, text)
                : "CASE WHEN %s AND NOT contains(%s, '  ') THEN %s ELSE %s END"
                        .formatted(
                                dialect.matches(text, PLAIN),
                                text,
                                ignored.contains(Dictionary.Ignored.CASE) ? "lower(" + text + ")" : text,
                                ofAnyText(dialect, ignored, text));
    }

    private static String ofAnyText(Dialect dialect, Set<Dictionary.Ignored> ignored, String text) {
        String form = dialect.composed(text);
        if (ignored.contains(Dictionary.Ignored.ACCENTS)) {
            form = "translate(%s, '%s', '%s')".formatted(dialect.withoutAccents(text), STROKED, UNSTROKED);
            for (Map.Entry<String, String> ligature : LIGATURES.entrySet()) {
                form = "replace(%s, '%s', '%s')".formatted(form, ligature.getKey(), ligature.getValue());
            }
        }
        if (ignored.contains(Dictionary.Ignored.CASE)) {
            form = "lower(upper(" + form + "))";
        }
        boolean spaces = ignored.contains(Dictionary.Ignored.SPACES);
        if (ignored.contains(Dictionary.Ignored.PUNCTUATION)) {
            // Punctuation may stand for a space, as in Guinea-Bissau, or for nothing, as in U.S.A.
            return "coalesce(nullif(%s, ''), %s)"
                    .formatted(dialect.replaceAll(form, spaces ? "[\\p{P}\\p{Z}\\s]+" : "\\p{P}+", ""), text);
        }
        return spaces ? "trim(" + dialect.replaceAll(form, UNUSUAL_SPACES, " ") + ")" : form;
    }
}
