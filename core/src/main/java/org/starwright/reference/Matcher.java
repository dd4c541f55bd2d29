package org.starwright.reference;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.starwright.engine.Engine;
import org.starwright.engine.Row;
import org.starwright.engine.RowSink;
import org.starwright.engine.Scratch;
import org.starwright.error.Hints;
import org.starwright.error.StarwrightException;
import org.starwright.model.Dictionary;
import org.starwright.model.Located;
import org.starwright.row.LookupTarget;
import org.starwright.source.Conversions;
import org.starwright.source.Lexicon;
import org.starwright.sql.Sql;
import org.starwright.sql.SqlType;
import org.starwright.state.Retyping;

/** Finds a dictionary's code for values. */
public final class Matcher {
    private final Engine engine;
    private final Dictionary dictionary;
    private final LookupTarget master;
    private final @Nullable LookupTarget translation;
    private final Conversions conversions;

    /** Each way to match, as {@code text}, {@code form}, {@code system}, {@code code} and {@code priority}. */
    private final Scratch entries;

    /** The one {@code code} that each {@code form} gives, for a {@code system} or for all. */
    private final Scratch ways;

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
                                .formatted(Forms.system("system"), texts(translation, "value", "code", "system")));
        this.entries = engine.materializeNumbered(
                "entries",
                "SELECT text, %s AS form, CAST(system AS STRING) AS system, code, priority FROM (%s) e WHERE text IS NOT NULL"
                        .formatted(form("text"), rows));
        Scratch shared = engine.materialize(
                "shared", "SELECT form, system FROM %s GROUP BY form, system HAVING count(*) > 1".formatted(entries));
        this.ways = shared.isEmpty() ? entries : engine.materialize("ways", """
                WITH tiers AS (
                    SELECT e.form, e.system, priority, min(code) AS code
                    FROM %1$s e SEMI JOIN %2$s s ON s.form = e.form AND s.system IS NOT DISTINCT FROM e.system
                    GROUP BY e.form, e.system, priority HAVING min(code) = max(code)
                )
                SELECT form, system, code FROM %1$s e ANTI JOIN %2$s s ON s.form = e.form AND s.system IS NOT DISTINCT FROM e.system
                UNION ALL
                SELECT form, system, min_by(code, priority) FROM tiers GROUP BY form, system""".formatted(entries, shared));
        engine.release(shared);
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

    private String form(String text) {
        return Forms.value(engine.dialect(), dictionary.ignore(), text);
    }

    /** Streams each form, with its system or null for all, and the code that it gives. */
    public void ways(RowSink sink) {
        engine.stream("SELECT form, system, code FROM " + ways, sink);
    }

    /** A SELECT that adds {@code code}, or null, to a relation whose distinct rows have the columns value and system. */
    public String codes(String values) {
        boolean numbered = dictionary.hasNumberedCodes();
        return """
                SELECT v.*, coalesce(s.code, g.code%5$s) AS code
                FROM (SELECT *, %2$s AS form FROM %3$s v) v
                LEFT JOIN (SELECT * FROM %1$s WHERE system IS NOT NULL) s ON s.form = v.form AND s.system = %4$s
                LEFT JOIN (SELECT * FROM %1$s WHERE system IS NULL) g ON g.form = v.form%6$s""".formatted(
                        ways,
                        form("value"),
                        values,
                        Forms.system("v.system"),
                        numbered ? ", n.code" : "",
                        numbered ? " LEFT JOIN %s n ON n.code = %s".formatted(texts(master, "code"), unpadded()) : "");
    }

    /** A number's digits without the zeros in front, as a whole-numbered code has them. */
    private String unpadded() {
        return "CASE WHEN %s THEN coalesce(nullif(%s, ''), '0') END"
                .formatted(
                        engine.dialect().matches("v.value", "[0-9]+"),
                        engine.dialect().replaceAll("v.value", "^0+", ""));
    }

    /** The codes, names and translated values, as they are spelt. */
    public Lexicon lexicon() {
        return new Lexicon("(SELECT _row AS number, text FROM " + entries + ")", entries.rows());
    }

    /** Throws if an entry leads to no code, or to more than one. */
    public void validate() {
        for (Row row : ways.equals(entries) ? List.<Row>of() : engine.query("""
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
                        .formatted(entries, Forms.system(Sql.cast(Sql.literal(system), SqlType.TEXT))))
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
