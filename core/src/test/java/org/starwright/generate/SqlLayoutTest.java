package org.starwright.generate;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.ZoneOffset;
import java.util.Set;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.lifecycle.AfterContainer;
import org.starwright.engine.Engine;
import org.starwright.engine.duckdb.DuckDb;
import org.starwright.engine.duckdb.DuckDbScript;

class SqlLayoutTest {
    private static final Engine ENGINE = DuckDb.inMemory(ZoneOffset.UTC);
    private static final Set<String> KEYWORDS = DuckDbScript.keywords(ENGINE);

    @AfterContainer
    static void close() {
        ENGINE.close();
    }

    @Provide
    Arbitrary<String> texts() {
        Arbitrary<String> leaves = Arbitraries.of(
                "'a  (b, ''c'' -- d'",
                "\"plain\"",
                "t.\"end\"",
                "t.end",
                "\"Two  Words\"",
                "$$) '  $$",
                "E'\\') '",
                "'x' -- it's )\n",
                "/* ( */ 'y'",
                "'line\n  break'");
        return Arbitraries.recursive(
                () -> leaves,
                inner -> Combinators.combine(
                                Arbitraries.of(
                                        "concat(%s,%s)",
                                        "(%s || %s)",
                                        "CASE WHEN %s IS DISTINCT FROM '' AND true THEN %s ELSE '' END",
                                        "case when true then %s else %s end",
                                        "[%s, %s][2]",
                                        "({'a': %s, 'b': %s}).b",
                                        "(SELECT DISTINCT %s AS end FROM range(1) LEFT JOIN range(1) r ON true WHERE %s <> '')"),
                                inner,
                                inner)
                        .as((form, left, right) -> form.formatted(left, right)),
                0,
                4);
    }

    @Property(tries = 100, seed = "3")
    void theMeaningStays(@ForAll("texts") String text) {
        String query = "SELECT " + text + " FROM (VALUES ('p', 'e', 't')) t(plain, \"end\", \"Two  Words\")";
        assertThat(ENGINE.query(SqlLayout.of(query, KEYWORDS))).isEqualTo(ENGINE.query(query));
    }
}
