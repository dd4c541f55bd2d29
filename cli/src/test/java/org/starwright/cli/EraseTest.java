package org.starwright.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.starwright.engine.Engine;
import org.starwright.engine.duckdb.DuckDb;
import org.starwright.sql.Sql;

/** Every value of the person who is erased has "qz" in it, and nothing else has. */
class EraseTest {
    private static final String MODEL = """
            dictionaries:
              town: { master: { rows: [{ code: GRZ, name: Graz }] } }
            tables:
              staging: { file: in/people.csv, tolerate: 5, columns: { score: integer }, key: id, load: merge }
              badges: { from: person, keep: [id, name], where: person_key > 0 and is_current }
              mailing: { sql: "select id as who, upper(name) || '!' as shout, reverse(email) as token from person where is_current" }
              log: { file: in/log.csv, load: append, columns: { author: { lookup: person.name, match: { by_id: id }, refresh: false } } }
              team: { file: in/team.csv, key: id, columns: { name: { lookup: person.name, match: { id: id } } }, tree: { parent: parent, label: name } }
            views:
              bosses: select id, name from raw.staging
            enumerations:
              cities: { of: [person.city] }
            dimensions:
              person:
                from: staging
                key: id
                drop: [secret]
                where: email is not null
                columns:
                  name: { required: true }
                  city: { translate: city, dictionary: town }
                  hint: { expr: "'(' || secret || ')'" }
                  greeting: { expr: "'Dear ' || name" }
                  boss: { lookup: person.name, match: { boss_id: id } }
                  chief: { lookup: bosses.name, match: { boss_id: id } }
                rules: [{ check: "length(name) < 8", severity: warning }]
                history: [city, boss]
                previous: [city]
                current: [city]
                fixed: [email]
                deletes: missing
                personal: [name, city, email, hint]
            facts:
              sales:
                file: in/sales.csv
                key: no
                time: day
                drop: [spelt]
                links: { person: buyer }
                columns:
                  buyer_city: { lookup: person.city, match: { buyer: id }, at: day }
                  town: { translate: spelt, dictionary: town }
                  spelt: { lookup: person.city, match: { buyer: id } }
                  label: { expr: "buyer_city || ' ' || no" }
            exports:
              - { object: person, file: out/person.csv }
              - { object: sales, file: out/sales.json }
              - { object: cities, file: out/cities.btx }
            """;
    private static final String HEADER = "id,name,city,email,secret,boss_id,score\n";
    private static final String OTHERS = "2,Bo,Graz,bo@x,s2,1,2\n3,Cy,Graz,cy@x,s3,2,3\n";

    @TempDir
    Path folder;

    private Sandbox loaded() throws IOException {
        Sandbox project = new Sandbox(folder)
                .write("starwright.yaml", MODEL)
                .write("in/log.csv", "by_id,note\n1,a\n2,b\n")
                .write("in/team.csv", "id,parent\n1,\n2,1\n3,2\n")
                .write("in/sales.csv", "no,buyer,day\n1,1,2024-01-15\n2,1,2024-02-15\n3,2,2024-02-15\n")
                .write("in/people.csv", HEADER + "1,Anaqzqfirst,Lyonqzq,a@qzqmail,qzqsecret,,1\n" + OTHERS);
        project.ok("run", "--as-of", "2024-01-01");
        project.write("in/people.csv", HEADER + "1,Anaqzqlater,Niceqzq,b@qzqmail,qzqsecret,,1\n" + OTHERS);
        project.ok("run", "--as-of", "2024-02-01");
        project.write(
                "in/people.csv",
                HEADER + "1,Anaqzqreject,Romeqzq,c@qzqmail,qzqother,,bad\n1,Anaqzqshort,x\n" + OTHERS
                        + "4,Di,Graz,di@x,s4,1,bad\n");
        project.ok("run", "--as-of", "2024-03-01");
        project.write("in/people.csv", HEADER + "1,Anaqzqfailed,x\n".repeat(9));
        project.expect(1, "run", "--as-of", "2024-03-02");
        project.write("in/people.csv", HEADER + "1,Anaqzqlater,Niceqzq,b@qzqmail,qzqsecret,,1\n" + OTHERS);
        return project;
    }

    /** The tables, private ones included, and the files outside the sources in which a value is left. */
    private List<String> traces(Sandbox project) throws IOException {
        List<String> traces = new ArrayList<>();
        traces.addAll(Sandbox.ENGINE == null ? inTables(project) : inParquetFiles());
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.filter(Files::isRegularFile)
                    .filter(path -> !path.startsWith(folder.resolve("in")))
                    .toList()) {
                if (Files.readString(file, StandardCharsets.ISO_8859_1)
                        .toLowerCase(Locale.ROOT)
                        .contains("qzq")) {
                    traces.add(folder.relativize(file).toString());
                }
            }
        }
        return traces;
    }

    private static List<String> inTables(Sandbox project) {
        String everything = project.rows("select table_schema, table_name from information_schema.tables").stream()
                .map(line -> "select '%s' as source, cast(t as text) as line from \"%s\" t"
                        .formatted(line, line.replace(",", "\".\"")))
                .collect(Collectors.joining(" union all "));
        return project.rows("select * from (" + everything + ") where line ilike '%qzq%'");
    }

    /** Whether or not a snapshot still has them. */
    private List<String> inParquetFiles() {
        try (Engine engine = DuckDb.inMemory(ZoneOffset.UTC)) {
            return engine.query("select * from glob(" + Sql.literal(folder + "/warehouse/**/*.parquet") + ")").stream()
                    .flatMap(
                            file -> engine
                                    .query("select cast(t as text) from read_parquet(" + Sql.literal(file.text(0))
                                            + ") t")
                                    .stream()
                                    .map(row -> file.text(0) + row.text(0)))
                    .filter(line -> line.toLowerCase(Locale.ROOT).contains("qzq"))
                    .toList();
        }
    }

    @Test
    void leavesNoTraceAndNothingBringsOneBack() throws IOException {
        Sandbox project = loaded();
        assertThat(traces(project))
                .anyMatch(trace -> trace.contains("warehouse"))
                .hasSizeGreaterThan(30);
        String keys = "select person_key, id, version, valid_from, is_deleted from dim_person order by 1";
        String links = "select sales_key, person_key from fact_sales order by 1";
        List<String> versions = project.rows(keys);
        List<String> facts = project.rows(links);

        assertThat(project.ok("erase", "person", "1")).doesNotContain("warning");
        assertThat(traces(project)).isEmpty();
        assertThat(project.rows("select name, city, boss from dim_person where id = 3"))
                .containsExactly("Cy,GRZ,Bo");
        assertThat(project.rows("select row_text from audit.rejects where line = 6"))
                .containsExactly("\"4,Di,Graz,di@x,s4,1,bad\"");

        project.write(
                "in/people.csv",
                HEADER + "1,Anaqzqnew,Oslqzq,d@qzqmail,qzqnew,,9\n1,Anaqzqbad,Oslqzq,,,,bad\n1,Anaqzqshort\n" + OTHERS);
        assertThat(project.ok("run", "--as-of", "2024-04-01")).doesNotContain("qzq");
        assertThat(traces(project)).isEmpty();
        assertThat(project.rows(keys)).isEqualTo(versions);
        assertThat(project.rows(links)).isEqualTo(facts);
        assertThat(project.rows("select distinct score from dim_person where id = 1"))
                .containsExactly("9");

        for (int run = 0; run < 3; run++) {
            project.ok("undo");
            assertThat(traces(project)).isEmpty();
        }
        assertThat(project.rows("select id, name from dim_person where id > 0 order by 1"))
                .containsExactly("1,", "2,Bo", "3,Cy");
        project.ok("run", "--as-of", "2024-05-01", "--rebuild", "person,staging");
        assertThat(traces(project)).isEmpty();
    }

    @Test
    @DisabledIfSystemProperty(named = "test.engine", matches = ".+", disabledReason = "Only DuckDB has plans.")
    void thePlansLoseTheirCopiesAndGetNoNewOnes(@TempDir Path elsewhere) throws IOException {
        Sandbox project = loaded();
        project.write("in/people.csv", project.read("in/people.csv") + "5,short\n");
        project.ok("generate");
        project.ok("generate", "--out", elsewhere.toString());
        Path far = elsewhere.resolve("staging/staging_source.rows");
        assertThat(far).content().contains("qzq");

        assertThat(project.ok("erase", "person", "1")).contains("Remove " + far);
        assertThat(far).doesNotExist();
        assertThat(traces(project)).isEmpty();
        assertThat(project.ok("generate")).contains("staging_source.rows is left empty");
        assertThat(traces(project)).isEmpty();
    }

    @Test
    @DisabledIfSystemProperty(named = "test.engine", matches = ".+", disabledReason = "It is about DuckDB's file.")
    void theFreshFileIsForTheSameClientsAndTheSamePeople() throws IOException {
        Sandbox project = new Sandbox(folder)
                .write(
                        "starwright.yaml",
                        "dimensions: { person: { rows: [{ id: 1, name: Ana }], key: id, personal: [name] } }");
        project.ok("run");
        Path file = folder.resolve("warehouse.duckdb");
        PosixFileAttributeView posix = Files.getFileAttributeView(file, PosixFileAttributeView.class);
        if (posix != null) {
            posix.setPermissions(PosixFilePermissions.fromString("rw-------"));
        }
        long version = storageVersion(file);
        project.ok("erase", "person", "1");
        assertThat(storageVersion(file)).isEqualTo(version);
        assertThat(folder.toFile().list())
                .containsExactlyInAnyOrder("starwright.yaml", "metastore", "warehouse.duckdb");
        if (posix != null) {
            assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                    .isEqualTo("rw-------");
        }
    }

    private static long storageVersion(Path file) throws IOException {
        return ByteBuffer.wrap(Files.readAllBytes(file))
                .order(ByteOrder.LITTLE_ENDIAN)
                .getLong(12);
    }
}
