package org.starwright.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.starwright.engine.duckdb.DuckDb;

/** The tables are p(id, name, boss) and q(id, mail). */
class OriginsTest {
    /** The syntax tree differs with the format of the file. */
    private static List<Engine> engines = List.of();

    @BeforeAll
    static void open(@TempDir Path folder) {
        engines = List.of(DuckDb.inMemory(ZoneOffset.UTC), DuckDb.open(folder.resolve("w.duckdb"), ZoneOffset.UTC));
    }

    @AfterAll
    static void close() {
        engines.forEach(Engine::close);
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '`', textBlock = """
            select name as x from p; p.name; p.name; p.name; false
            select upper(name) || mail as x from p, q; p.name q.mail; p.name q.mail; ; false
            select case when boss > 0 then name.reverse() end as x from p; p.boss p.name; p.name; ; false
            select p.id::text as x from p join q on p.id = q.id and mail = 'a'; p.id; p.id; p.id q.id; false
            select p.id as x from p join q on p.id = q.id or mail = 'a'; p.id; p.id; p.id; false
            select id as x from p full join q using (id); p.id q.id; p.id q.id; p.id q.id; false
            select coalesce(id, boss) as x from p; p.boss p.id; p.boss p.id; ; false
            select id as x, (select mail from q where q.id = p.id) from p; p.id; p.id; p.id q.id; false
            select name as n, md5(n) as x from p; p.name; p.name; ; false
            with t(a, x) as (select * exclude (name) from p) select * from t; p.boss; p.boss; p.boss; false
            with p as (select mail as x from q) select x from p; q.mail; q.mail; q.mail; false
            select * replace (name as x) from (select * rename (id as x) from p); p.name; p.name; p.name; false
            select name as x from p union all select mail from q; p.name q.mail; p.name q.mail; p.name q.mail; true
            select name as x from p except select mail from q; p.name; p.name; p.name; false
            select lag(name) over (order by id) as x from p; p.id p.name; p.name; ; true
            select arg_max(name, boss) filter (where id > 0) as x from p; p.boss p.id p.name; p.name; ; false
            select sum(boss) + count(name) as x from p; p.boss; ; ; false
            select to_json(q) as x from q; q.id q.mail; q.id q.mail; ; false
            select x from p, unnest(string_split(name, ' ')) t(x); p.name; p.name; ; true
            select columns('m.*') from q; q.id q.mail; q.id q.mail; ; false
            with recursive t as (select mail as x from q union select x from t) from t; q.id q.mail; q.id q.mail; ; true
            """)
    void tracesTheColumnX(String query, String reads, String values, String copies, boolean mixed) {
        for (Engine engine : engines) {
            Origin origin = Origin.find(
                    engine.parser()
                            .origins(
                                    query,
                                    table -> (table.name().equals("p")
                                                    ? Stream.of("id", "name", "boss")
                                                    : Stream.of("id", "mail"))
                                            .map(column -> Origin.of(column, new Origin.Cell(0, table.name(), column)))
                                            .toList()),
                    "x"::equals);
            assertThat(Stream.of(origin.reads(), origin.values(), origin.copies())
                            .map(OriginsTest::spelt))
                    .containsExactlyElementsOf(Stream.of(reads, values, copies)
                            .map(cells -> Objects.toString(cells, ""))
                            .toList());
            assertThat(origin.mixed()).isEqualTo(mixed);
        }
    }

    private static String spelt(Set<Origin.Cell> cells) {
        return cells.stream()
                .map(cell -> cell.object() + "." + cell.column())
                .sorted()
                .collect(Collectors.joining(" "));
    }
}
