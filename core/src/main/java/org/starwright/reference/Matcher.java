package org.starwright.reference;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.starwright.engine.Dialect;
import org.starwright.engine.Engine;
import org.starwright.engine.Row;
import org.starwright.engine.Scratch;
import org.starwright.error.Hints;
import org.starwright.error.StarwrightException;
import org.starwright.model.Dictionary;
import org.starwright.model.Located;
import org.starwright.row.LookupTarget;
import org.starwright.source.Conversions;
import org.starwright.sql.Sql;
import org.starwright.sql.SqlType;
import org.starwright.state.Retyping;

/** Finds a dictionary's code for values. */
public final class Matcher {
    /** Letters that Unicode does not take apart into a base and a mark, and the plain letters that they match. */
    private static final String STROKED = "ŁłØøĐđĦħŦŧıÐð";

    private static final String UNSTROKED = "LlOoDdHhTtiDd";
    private static final Map<String, String> LIGATURES =
            new TreeMap<>(Map.of("ß", "ss", "Æ", "AE", "æ", "ae", "Œ", "OE", "œ", "oe"));

    private final Engine engine;
    private final Dictionary dictionary;
    private final LookupTarget master;
    private final @Nullable LookupTarget translation;
    private final Conversions conversions;

    /** Each way to match, as {@code text}, {@code form}, {@code system}, {@code code} and {@code priority}. */
    private final Scratch entries;

    public Matcher(
            Engine engine,
            Conversions conversions,
            Dictionary dictionary,
            LookupTarget master,
            @Nullable LookupTarget translation) {
        this.engine = engine;
        this.conversions = conversions;
        this.dictionary = dictionary;
        this.master = master;
        this.translation = translation;
        // A master row that has left the source still serves the rows that were translated by it, but after all others.
        String rows = """
                SELECT code AS text, NULL AS system, code, CASE WHEN active THEN 2 ELSE 4 END AS priority FROM %1$s m
                UNION ALL
                SELECT name, NULL, code, CASE WHEN active THEN 3 ELSE 5 END FROM %1$s m""".formatted(texts(master, "code", "name"))
                + (translation == null
                        ? ""
                        : " UNION ALL SELECT value, %s, code, 1 FROM %s t WHERE active"
                                .formatted(system("system"), texts(translation, "value", "code", "system")));
        this.entries = engine.materialize(
                "entries",
                "SELECT text, %s AS form, CAST(system AS STRING) AS system, code, priority FROM (%s) e WHERE text IS NOT NULL"
                        .formatted(form("text"), rows));
    }

    private String texts(LookupTarget part, String... columns) {
        List<String> active = Stream.of("is_active")
                .filter(column -> dictionary.header().stored())
                .toList();
        return "(SELECT %s, %s AS active FROM (%s) p)"
                .formatted(
                        Sql.list(
                                List.of(columns),
                                column -> Sql.as(
                                        Retyping.exact(
                                                conversions,
                                                Sql.name(column),
                                                part.type(new Located(column, dictionary.position())),
                                                SqlType.TEXT),
                                        column)),
                        Sql.all(active, Sql::name),
                        part.current()
                                .apply(Stream.concat(Stream.of(columns), active.stream())
                                        .toList()));
    }

    private static String system(String value) {
        return "lower(trim(" + value + "))";
    }

    /** What is left of a text when all that the dictionary ignores is taken out. */
    private String form(String text) {
        Dialect dialect = engine.dialect();
        String form = text;
        if (dictionary.ignore().contains(Dictionary.Ignored.ACCENTS)) {
            form = "translate(%s, '%s', '%s')".formatted(dialect.withoutAccents(form), STROKED, UNSTROKED);
            for (Map.Entry<String, String> ligature : LIGATURES.entrySet()) {
                form = "replace(%s, '%s', '%s')".formatted(form, ligature.getKey(), ligature.getValue());
            }
        }
        if (dictionary.ignore().contains(Dictionary.Ignored.CASE)) {
            form = "lower(upper(" + form + "))";
        }
        boolean spaces = dictionary.ignore().contains(Dictionary.Ignored.SPACES);
        if (dictionary.ignore().contains(Dictionary.Ignored.PUNCTUATION)) {
            // Punctuation may stand for a space, as in Guinea-Bissau, or for nothing, as in U.S.A.
            return "coalesce(nullif(%s, ''), %s)"
                    .formatted(dialect.replaceAll(form, spaces ? "[\\p{P}\\p{Z}\\s]+" : "\\p{P}+", ""), text);
        }
        return spaces ? "trim(" + dialect.replaceAll(form, "[\\p{Z}\\s]+", " ") + ")" : form;
    }

    /** A SELECT that adds {@code code}, or null, to a relation whose distinct rows have the columns value and system. */
    public String codes(String values) {
        return """
                WITH ways AS (
                    SELECT form, system, priority, min(code) AS code FROM %1$s GROUP BY form, system, priority HAVING min(code) = max(code)
                ), general AS (
                    SELECT form, min_by(code, priority) AS code FROM ways WHERE system IS NULL GROUP BY form
                )
                SELECT v.value, v.system, coalesce(s.code, g.code) AS code
                FROM (SELECT *, %2$s AS form FROM %3$s v) v
                LEFT JOIN ways s ON s.form = v.form AND s.system = %4$s
                LEFT JOIN general g ON g.form = v.form""".formatted(entries, form("value"), values, system("v.system"));
    }

    /** Throws if an entry leads to no code, or to more than one. */
    public void validate() {
        for (Row row : engine.query("""
                SELECT min_by(text, code), min(code), max_by(text, code), max(code), system, priority, count(*) OVER ()
                FROM %s WHERE priority <= 3 GROUP BY form, system, priority HAVING min(code) <> max(code) ORDER BY priority, 1 LIMIT 1""".formatted(entries))) {
            String part = row.number(5) == 1
                    ? "translation has the values"
                    : row.number(5) == 2 ? "master has the duplicate codes" : "master has the names";
            throw StarwrightException.data(
                    dictionary.position(),
                    "%s: its %s '%s' (code %s) and '%s' (code %s)%s, which match alike but give different codes.%s"
                            .formatted(
                                    dictionary.name(),
                                    part,
                                    row.text(0),
                                    row.text(1),
                                    row.text(2),
                                    row.text(3),
                                    row.get(4) == null ? "" : " for the system " + row.text(4),
                                    others(row.number(6))),
                    "Remove or mend one of them, or let 'ignore' disregard less. Nothing was changed.");
        }
        if (translation != null) {
            for (Row row : engine.query(
                    "SELECT text, code, count(*) OVER () FROM %s e WHERE priority = 1 AND code NOT IN (SELECT code FROM %s m) ORDER BY 1 LIMIT 1"
                            .formatted(entries, texts(master, "code")))) {
                List<String> codes =
                        engine.query("SELECT code FROM %s m LIMIT 10000".formatted(texts(master, "code"))).stream()
                                .map(code -> code.text(0))
                                .toList();
                throw StarwrightException.data(
                        dictionary.position(),
                        "%s: its translation of '%s' gives the code '%s', which its master lacks.%s"
                                .formatted(dictionary.name(), row.text(0), row.text(1), others(row.number(2))),
                        Hints.nearest(row.text(1), codes) + " Nothing was changed.");
            }
        }
    }

    private static String others(long count) {
        return count > 1 ? " There are " + (count - 1) + " more such entries." : "";
    }

    /** Finds near matches among the entries that serve this system, or all systems. */
    public Suggestions suggestions(@Nullable String system) {
        return new Suggestions(engine
                .query("SELECT text, code FROM %s WHERE priority <= 3 AND (system IS NULL OR system = %s)"
                        .formatted(entries, system(Sql.cast(Sql.literal(system), SqlType.TEXT))))
                .stream()
                .map(row -> new Suggestions.Entry(row.text(0), row.text(1)))
                .toList());
    }

    /** The systems, in lower case, that have translations of their own. */
    public Set<String> systems() {
        return engine.query("SELECT DISTINCT system FROM %s WHERE system IS NOT NULL".formatted(entries)).stream()
                .map(row -> row.text(0))
                .collect(Collectors.toSet());
    }
}
