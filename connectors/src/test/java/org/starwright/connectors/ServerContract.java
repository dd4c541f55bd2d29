package org.starwright.connectors;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.starwright.connectors.Server.Place;

/** What a connector does when its server fails or refuses. */
abstract class ServerContract extends ConnectorContract {
    private static final String TWO_TABLES =
            "tables: { items: { file: items.csv, key: id }, more: { from: items, key: id } }\n";

    @Test
    void aServerKilledInMidLoadKeepsTheRunBeforeAndIsCaughtUp() throws SQLException {
        killDuring("id,name\n1,changed\n2,new\n");
    }

    @Test
    void soDoesOneKilledWhileAColumnIsAdded() throws SQLException {
        killDuring("id,name,size\n1,changed,3\n");
    }

    /** The sync writes both tables and then waits for the ledger, which this test holds. */
    private void killDuring(String next) throws SQLException {
        String waiting = server().waiting();
        project.model(place, mart(", restorable: true") + TWO_TABLES)
                .file("items.csv", "id,name\n1,a\n")
                .run();
        project.file("items.csv", next);
        java.sql.Connection holder = place.connect();
        holder.setAutoCommit(false);
        holder.createStatement().execute(place.sql("UPDATE @\"_starwright_tables\" SET \"last_run\" = \"last_run\""));
        CompletableFuture<String> run = CompletableFuture.supplyAsync(project::failure);
        Server.await(
                "the sync to wait", () -> run.isDone() || !place.rows(waiting).isEmpty());
        server().kill();
        assertThat(run.join())
                .contains("The target mart", "Check that the server is running", "The next run catches up");
        server().start();

        assertThat(place.lines("SELECT * FROM @items UNION ALL SELECT * FROM @more"))
                .containsExactly("1|a", "1|a");
        project.run();
        project.assertCopiedTo(place, "items", "more");
        assertThat(place.rows("SELECT table_name FROM information_schema.tables WHERE table_schema = '" + place.schema()
                        + "'"))
                .hasSize(3);
    }

    @Test
    void aWrongPasswordOrAMissingRightIsToldAndCaughtUp() {
        place.execute(server().createReader());
        project.file("items.csv", "id\n1\n");
        project.model(
                "connections: { db: { url: '%s?user=%s&password=wrong-one' } }\n".formatted(place.url(), place.user())
                        + mart("")
                        + ITEMS);
        assertThat(project.failure()).contains("'user' and 'password'").doesNotContain("wrong-one");
        project.model(new Place(place.url(), "reader", place.password(), place.schema()), mart("") + ITEMS);
        assertThat(project.failure()).contains("granted that right");
        project.model(place, mart("") + ITEMS).run();
        project.assertCopiedTo(place, "items");
    }

    @Test
    void aValueThatTheServerRoundsInSilenceIsRefused() {
        place.execute("CREATE TABLE @log (id INT PRIMARY KEY, seen %s(0))".formatted(server().timestamp()));
        project.model(place, ITEMS + mart(", into: { items: { table: log, load: append } }"))
                .file("items.csv", "id,seen\n1,2024-01-01 10:00:00\n2,2024-01-01 10:00:00.75\n");
        assertThat(project.failure()).contains("10:00:00.75", "seen");
        assertThat(place.rows("SELECT * FROM @log")).isEmpty();
    }
}
