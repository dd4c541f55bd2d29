package org.starwright.studio.task;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.starwright.studio.PostgresqlServer;

/** The procedures that need a database, on SQLite and on PostgreSQL. */
class DatabaseProceduresTest extends FormTestBase {
    private static final String PASSWORD = System.getenv(PostgresqlServer.PASSWORD_VARIABLE);

    private PostgresqlServer server;
    private String url = "jdbc:sqlite:shop.db";

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void generatedDatesReachAnExistingTableByAJob(boolean onPostgresql) throws SQLException, IOException {
        startDatabase(onPostgresql);
        database(
                "CREATE TABLE \"TIME_DIM\" (Date_ID INTEGER PRIMARY KEY, NativeDate DATE, YearNum INTEGER, BusQuarter INTEGER, \"Label\" TEXT, Remark TEXT)");
        open("/tasks/start");
        settle();
        pick("Start from", "An empty model");
        button("Create the model").click();
        page.waitForSelector(".cards");
        start("Generate dates");
        fill("Start", "2024-01-31");
        fill("End", "2024-04-30");
        pick("Increment", "Monthly");
        connect();
        pick("Table", "TIME_DIM");
        pick("Fill Label with", "Name of the month");
        fill("Job", "nightly");
        save("Save and run");
        awaitSuccess();
        assertThat(page.innerText("#activity")).contains("The job nightly is done.");
        assertThat(
                        database(
                                "SELECT concat_ws(',', Date_ID, NativeDate, YearNum, BusQuarter, \"Label\", Remark) FROM \"TIME_DIM\" ORDER BY 1"))
                .containsExactly(
                        "20240131,2024-01-31,2024,1,January",
                        "20240229,2024-02-29,2024,1,February",
                        "20240331,2024-03-31,2024,1,March",
                        "20240430,2024-04-30,2024,2,April");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void anEmptyFolderStartsFromAConnectionWithoutAPasswordOnThePage(boolean onPostgresql)
            throws SQLException, IOException {
        startDatabase(onPostgresql);
        database("CREATE TABLE shops (id INTEGER PRIMARY KEY, town TEXT)");
        database(
                "CREATE TABLE sales (id INTEGER PRIMARY KEY, shop_id INTEGER REFERENCES shops (id), sold DATE, amount INTEGER)");
        database("INSERT INTO shops VALUES (1, 'Basel'), (2, 'Bern')");
        database("INSERT INTO sales VALUES (1, 1, '2024-01-01', 5), (2, 2, '2024-01-02', 7), (3, 1, '2024-01-02', 9)");
        open("/tasks/start");
        settle();
        pick("Start from", "A database");
        fill("JDBC URL", url + "?password=hunter2");
        save("Connect");
        assertThat(page.innerText("#review")).contains("hold no password");
        assertThat(page.content()).doesNotContain("hunter2");
        assertThat(field("JDBC URL").inputValue()).endsWith("hunter2");
        connect();
        save("Create the model");
        pick("History of shops.town", "Type 3: keep the previous value beside it");
        save("Save and run");
        awaitSuccess();
        assertThat(page.content() + read(MODEL)).doesNotContain(PASSWORD);
        assertThat(
                        rows(
                                "SELECT town, previous_town, sum(amount) FROM fact_sales JOIN dim_shops USING (shops_key) GROUP BY ALL ORDER BY 1"))
                .containsExactly("Basel,,14", "Bern,,7");
    }

    private void startDatabase(boolean onPostgresql) throws IOException {
        if (onPostgresql) {
            server = new PostgresqlServer();
            url = server.url();
        }
    }

    @AfterEach
    void stopDatabase() throws IOException {
        if (server != null) {
            server.close();
        }
    }

    private void connect() {
        fill("JDBC URL", url);
        if (server != null) {
            fill("User", PostgresqlServer.USER);
            fill("Password variable", PostgresqlServer.PASSWORD_VARIABLE);
        }
        save("Connect");
    }

    /** Runs a statement, and returns the first column of its result. */
    private List<String> database(String sql) throws SQLException {
        List<String> values = new ArrayList<>();
        try (Connection connection = server == null
                        ? DriverManager.getConnection("jdbc:sqlite:" + folder.resolve("shop.db"))
                        : DriverManager.getConnection(url, PostgresqlServer.USER, PASSWORD);
                Statement statement = connection.createStatement()) {
            if (statement.execute(sql)) {
                for (ResultSet result = statement.getResultSet(); result.next(); ) {
                    values.add(result.getString(1));
                }
            }
        }
        return values;
    }
}
