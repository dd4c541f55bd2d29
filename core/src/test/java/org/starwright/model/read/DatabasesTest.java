package org.starwright.model.read;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.starwright.model.Databases;

class DatabasesTest {
    private static final String CONNECTION = "connections: { db: { url: 'jdbc:x:y' } }\n";

    @TempDir
    Path folder;

    private Databases read(String yaml) throws IOException {
        Files.writeString(folder.resolve(ModelReader.MODEL_FILE), yaml);
        return ModelReader.read(folder, null, Map.of(), List.of()).databases();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            jdbc:postgresql://h/d?user=u&password=p%40ss&ssl=true | jdbc:postgresql://h/d?user=u&password=***&ssl=true | p@ss
            jdbc:mysql://u:hunter2@h/d                            | jdbc:mysql://u:***@h/d                             | hunter2
            jdbc:sqlserver://h;Password={a;b}}c};encrypt=true     | jdbc:sqlserver://h;Password=***;encrypt=true       | a;b}c
            jdbc:oracle:thin:u/tiger@h:1521/d                     | jdbc:oracle:thin:u/***@h:1521/d                    | tiger
            """)
    void aPasswordInAUrlIsMaskedThereAndAlone(String url, String masked, String password) throws IOException {
        Databases databases = read("connections: { db: { url: '" + url + "' } }");
        assertThat(databases.redact("No " + url + " for '" + password + "'")).isEqualTo("No " + masked + " for '***'");
    }

    @Test
    void aValueFromTheEnvironmentIsMaskedWhereverTheModelUsesIt() throws IOException {
        Databases databases = read("""
                variables: { place: "${env:PATH}" }
                tables: { t: { sql: "SELECT '${place}' AS p" } }
                """);
        assertThat(databases.redact("Cannot read " + System.getenv("PATH") + "."))
                .isEqualTo("Cannot read ${env:PATH}.");
    }

    @Test
    void anObjectIsLocatedInItsCopyOrItsExistingTable() throws IOException {
        Databases databases = read(CONNECTION + """
                dimensions: { date: { calendar: { from: 2024-01-01, to: 2024-01-02 } }, shop: { rows: [{ id: 1 }], key: id } }
                targets:
                  mart:
                    connection: db
                    schema: star
                    objects: [shop]
                    into: { date: { table: old.TIME_DIM, columns: { date: NativeDate }, load: replace } }
                """);
        assertThat(databases.locate("mart", "shop")).isEqualTo(new Databases.Location("star", "dim_shop", Map.of()));
        assertThat(databases.locate("Mart", "date"))
                .isEqualTo(new Databases.Location("old", "TIME_DIM", Map.of("date", "NativeDate")));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            tables: { t: { connection: bd, table: t } }                                            | no connection named 'bd'
            tables: { t: { connection: db } }                                                      | needs 'table' or 'query'
            tables: { t: { file: a.csv, table: t } }                                               | needs 'connection'
            tables: { t: { connection: db, table: t, incremental: at } }                           | merges by 'key'
            tables: { t: { connection: db, table: t, key: id, incremental: at, load: replace } }   | 'load: replace'
            facts: { t: { connection: db, table: t, key: id, incremental: at, deletes: missing } } | 'deletes: missing'
            targets: { m: { connection: db, objects: [nothing] } }                                 | no object named 'nothing'
            """)
    void aWrongModelIsRefusedWithItsLine(String yaml, String message) {
        assertThatThrownBy(() -> read(CONNECTION + yaml)).hasMessageContainingAll("starwright.yaml:2", message);
    }
}
