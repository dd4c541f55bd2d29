package org.starwright.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a later release has written is refused, and left as it is. */
class StoredFormatsTest {
    @TempDir
    private Path folder;

    private Sandbox loaded() throws IOException {
        Sandbox project =
                new Sandbox(folder).write("shops.csv", "id,city\n1,Ulm\n").write("starwright.yaml", """
                metastore: metastore
                dimensions: { shop: { file: shops.csv, key: id, personal: [city] } }
                connections: { mart: { url: "jdbc:sqlite:mart.db" } }
                targets: { mart: { connection: mart, restorable: true } }
                """);
        project.ok("run");
        return project.write("shops.csv", "id,city\n1,Lyon\n");
    }

    @Test
    void aLaterWarehouse() throws IOException, SQLException {
        Sandbox project = loaded();
        execute("jdbc:duckdb:" + folder.resolve("warehouse.duckdb"), "UPDATE _starwright.format SET version = 999");

        assertRefused(
                project,
                "warehouse.duckdb",
                "run",
                "deploy",
                "plan",
                "check",
                "undo",
                "erase shop 1",
                "describe",
                "preview shop",
                "sql values(1)");
    }

    @Test
    void aLaterMetastore() throws IOException {
        Sandbox project = loaded();
        project.write(
                "metastore/shop.yaml",
                project.read("metastore/shop.yaml").replace("format: 1", "format: 999") + "novelty: true\n");
        project.write("other/starwright.yaml", """
                metastore: ../metastore
                facts: { sales: { rows: [{ n: 1, id: 1 }], key: n, links: { shop: id } } }
                """);

        assertRefused(project, "metastore/shop.yaml", "run", "run --take-over", "run -p other");
        assertThat(project.rows("select city from dim_shop where id = 1")).containsExactly("Ulm");
    }

    @Test
    void aLaterTarget() throws IOException, SQLException {
        Sandbox project = loaded();
        execute(
                "jdbc:sqlite:" + folder.resolve("mart.db"),
                "UPDATE _starwright_tables SET entry = '{\"columns\": 1, \"format\": 999}'");

        assertRefused(project, "mart.db", "run");
        Files.delete(folder.resolve("warehouse.duckdb"));
        assertRefused(project, "mart.db", "restore mart");
    }

    private void assertRefused(Sandbox project, String file, String... commands) throws IOException {
        byte[] before = Files.readAllBytes(folder.resolve(file));
        for (String command : commands) {
            assertThat(project.expect(1, command.split(" ")))
                    .as(command)
                    .contains("has format 999", "Upgrade Starwright");
            assertThat(Arrays.equals(Files.readAllBytes(folder.resolve(file)), before))
                    .as("%s left %s alone", command, file)
                    .isTrue();
        }
    }

    private static void execute(String url, String sql) throws SQLException {
        try (Connection database = DriverManager.getConnection(url);
                Statement statement = database.createStatement()) {
            statement.execute(sql);
        }
    }
}
