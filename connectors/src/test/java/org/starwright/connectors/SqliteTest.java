package org.starwright.connectors;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.starwright.state.Journal;

class SqliteTest extends ConnectorContract {
    @Override
    Server server() {
        return new SqliteFile();
    }

    @Test
    void aFullDatabaseKeepsTheRunBefore() {
        project.model(place, mart("") + ITEMS)
                .file("items.csv", "id,text\n1,a\n")
                .run();
        project.file("items.csv", "id,text\n1,b\n2,%s\n".formatted("x".repeat(200_000)))
                .model("connections: { db: { url: '%s', properties: { max_page_count: 20 } } }\n".formatted(place.url())
                        + mart("")
                        + ITEMS);
        assertThat(project.failure()).contains("Free some space");
        assertThat(place.lines("SELECT * FROM items")).containsExactly("1|a");
        project.model(place, mart("") + ITEMS).run();
        project.assertCopiedTo(place, "items");
    }

    @Test
    void anErasureWaitsForATableThatRefusesItAndChangesNothingElse() {
        place.execute("CREATE TABLE mailed (email TEXT)", "CREATE TABLE firsts (id INTEGER PRIMARY KEY, email TEXT)");
        project.model(
                        place,
                        """
dimensions: { person: { file: people.csv, key: id, personal: [id, email] } }
views: { mails: "select email from person where id > 0" }
"""
                                + mart(
                                        ", into: { mails: { table: mailed, load: append }, person: { table: firsts, load: append } }"))
                .file("people.csv", "id,email\n1,ana@x.org\n2,bo@x.org\n")
                .run();
        project.file("people.csv", "id,email\n1,ana@x.org\n2,bo@y.org\n").run();
        place.execute("CREATE TRIGGER refusal BEFORE UPDATE ON mailed BEGIN SELECT raise(ABORT, 'cut off'); END");
        assertThatThrownBy(() -> project.open().erase("person", List.of("1")))
                .hasMessageContainingAll("cut off", "person.id is part of the key");

        place.execute("DROP TRIGGER refusal");
        project.run();
        assertThat(place.lines("SELECT * FROM mailed")).containsExactlyInAnyOrder("null", "bo@x.org", "bo@y.org");
        assertThat(place.lines("SELECT * FROM firsts ORDER BY 1")).containsExactly("1|null", "2|bo@x.org");
    }

    @Test
    void undoReachesATableWhoseCommitWasNotConfirmed() {
        place.execute("CREATE TABLE stock (id INTEGER PRIMARY KEY, n INTEGER)");
        project.model(
                        place,
                        "targets: { old: { connection: db, into: { items: { table: stock, load: replace } } } }\n"
                                + ITEMS)
                .file("items.csv", "id,n\n1,10\n")
                .run();
        place.execute("CREATE TRIGGER refusal BEFORE UPDATE ON stock BEGIN SELECT raise(ABORT, 'cut off'); END");
        assertThat(project.file("items.csv", "id,n\n1,20\n").failure()).contains("cut off");
        // As if the process had died just after the database's commit.
        place.execute("DROP TRIGGER refusal", "UPDATE stock SET n = 20");

        project.open().undo();

        assertThat(place.lines("SELECT * FROM stock")).containsExactly("1|10");
    }

    @Test
    void aValueOfAnotherTypeThanItsColumnIsABadRow() {
        place.execute(
                "CREATE TABLE t (n INTEGER, day TEXT)",
                "INSERT INTO t VALUES (1, '2024-01-01T10:00'), (2.6, '2024-01-02T10:00')");
        String relative = "jdbc:sqlite:../" + Path.of(place.url()).getFileName();
        project.model(
                "connections: { db: { url: '%s' } }\ntables: { t: { connection: db, table: t, key: n, incremental: day } }"
                        .formatted(relative));
        assertThat(project.failure()).contains("2.6");
        place.execute("UPDATE t SET n = 2 WHERE n > 2");
        project.run();
        place.execute("INSERT INTO t VALUES (3, '2024-01-02 11:00'), (4, '2023-01-01')");
        project.run();
        assertThat(project.lines("SELECT n FROM t ORDER BY n")).containsExactly("1", "2", "3");
    }

    @Test
    void aNewWarehouseDoesNotOverwriteWhatItCouldBeRestoredFrom() {
        project.model(place, mart("") + ITEMS).file("items.csv", "id\n1\n").run();
        project.loseWarehouse();
        project.model(place, mart(", restorable: true") + ITEMS)
                .file("items.csv", "id\n2\n")
                .run();
        project.loseWarehouse();
        assertThat(project.file("items.csv", "id\n3\n").failure()).contains("starwright restore mart");
        assertThat(place.lines("SELECT * FROM items")).containsExactly("2");
    }

    @Test
    void aTargetBehindTheChangeRecordGetsAFullCopy() {
        project.model(place, mart("") + ITEMS)
                .file("items.csv", "id,n\n1,0\n2,0\n")
                .run();
        project.model(ITEMS);
        for (int n = 1; n <= Journal.UNDO_WINDOW + 1; n++) {
            project.file("items.csv", "id,n\n1,1\n2," + n + "\n").run();
        }
        project.model(place, mart("") + ITEMS).run();
        project.assertCopiedTo(place, "items");
    }
}
