package org.starwright.connectors;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.starwright.api.NewProject;
import org.starwright.connectors.Server.Place;
import org.starwright.report.EraseReport;

/** What every connector does, as a source and as a target. */
abstract class ConnectorContract {
    static final String ITEMS = "tables: { items: { file: items.csv, key: id } }\n";

    @TempDir
    Path folder;

    Place place;
    TestProject project;

    abstract Server server();

    @BeforeEach
    void prepare() {
        place = server().newPlace(folder);
        project = new TestProject(folder.resolve("project"));
    }

    String mart(String more) {
        return "targets: { mart: { " + place.target("db") + more + " } }\n";
    }

    @Test
    void everyTypeSurvivesTheRoundTripAtItsExtremes() {
        project.model(place, mart(", restorable: true") + """
                tables:
                  extremes:
                    key: code
                    columns: { code: { trim: false } }
                    sql: |
                      SELECT code, whole::BIGINT AS whole, wide::DECIMAL(38,10) AS wide, money::DECIMAL(12,3) AS money,
                        ratio::DOUBLE AS ratio, flag, day::DATE AS day, moment::TIMESTAMP AS moment, clock::TIME AS clock, "select"
                      FROM (VALUES
                        ('a', '9223372036854775807', '9999999999999999999999999999.9999999999', '999999999.999', '1.7976931348623157e308',
                          true, '9999-12-31', '9999-12-31 23:59:59.999999', '23:59:59.999999', repeat('é😀', 40000)),
                        ('A', '-9223372036854775807', '-0.0000000001', '-0.001', '-2.2250738585072014e-308',
                          false, '0001-01-01', '0001-01-01 00:00:00.000001', '00:00:00', 'it''s "x" \\ ?' || chr(10) || '; --'),
                        ('á', '0', '0', '10000', '0.1', NULL, '1582-10-10', '1969-12-31 23:59:59.5', NULL, '007'),
                        ('null', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL)
                      ) v(code, whole, wide, money, ratio, flag, day, moment, clock, "select")
                """);
        project.run();
        project.assertCopiedTo(place, "extremes");
        TestProject.Result stored = project.query("SELECT * FROM extremes ORDER BY code");
        assertThat(stored.rows()).hasSize(4);

        project.loseWarehouse();
        project.open().targets().restore("mart");
        assertThat(project.query("SELECT * FROM extremes ORDER BY code")).isEqualTo(stored);

        TestProject reader = new TestProject(folder.resolve("reader"))
                .model(
                        place,
                        "tables: { back: { connection: db, table: %s, columns: { flag: boolean, wide: 'decimal(38,10)' } } }"
                                .formatted(place.table("extremes")));
        reader.run();
        assertThat(reader.lines("SELECT * FROM back ORDER BY code")).isEqualTo(stored.lines());
    }

    @Test
    void laterSyncsSendOnlyWhatChangedAndUndoFollows() {
        project.model(place, mart("") + ITEMS).file("items.csv", "id,name\n1,a\n2,b\n3,c\n4,d\n");
        assertThat(project.sync()).contains("4 rows written and 0 removed");
        assertThat(project.sync()).isEmpty();
        project.file("items.csv", "id,name\n1,a\n2,B\n4,d\n5,e\n");
        assertThat(project.sync()).contains("2 rows written and 2 removed");
        project.assertCopiedTo(place, "items");

        place.execute("UPDATE @\"items\" SET \"name\" = 'untouched' WHERE \"id\" = 1");
        project.open().undo();
        assertThat(place.lines("SELECT * FROM @\"items\" ORDER BY 1"))
                .containsExactly("1|untouched", "2|b", "3|c", "4|d");
    }

    @Test
    void columnsAndTablesComeAndGo() {
        project.model(place, mart("") + ITEMS)
                .file("items.csv", "id,price\n1,5\n")
                .run();
        project.file("items.csv", "id,price,note\n1,5.25,%s\n".formatted("x".repeat(300)))
                .run();
        project.assertCopiedTo(place, "items");
        project.open().undo();
        assertThat(place.lines("SELECT * FROM @\"items\"")).containsExactly("1|5");

        project.model(place, mart("") + ITEMS.replace("key: id", "key: id, stored_as: goods"))
                .run();
        project.assertCopiedTo(place, "goods");
        place.execute("CREATE TABLE @\"items\" (\"mine\" INT)");
        project.model(place, mart("") + ITEMS);
        assertThat(project.failure()).contains("the table items exists already, and Starwright did not make it");
    }

    @Test
    void aStarGetsItsKeysAndIndexes() throws SQLException {
        project.model(place, mart(", link_indexes: true") + """
                dimensions: { customer: { rows: [{ id: 1 }], key: id } }
                facts: { sales: { rows: [{ number: 1, id: 1 }], key: number, links: { customer: id } } }
                """).run();
        try (java.sql.Connection connection = place.connect()) {
            String schema = place.schema().isEmpty() ? null : place.schema();
            String catalog = connection.getMetaData().supportsSchemasInTableDefinitions() ? null : schema;
            assertThat(columnNames(connection.getMetaData().getPrimaryKeys(catalog, schema, "fact_sales")))
                    .containsExactly("sales_key");
            if (!place.url().startsWith("jdbc:vertica")) {
                assertThat(columnNames(
                                connection.getMetaData().getIndexInfo(catalog, schema, "fact_sales", false, true)))
                        .contains("customer_key");
                assertThat(columnNames(
                                connection.getMetaData().getIndexInfo(catalog, schema, "dim_customer", false, true)))
                        .contains("id");
            }
        }
    }

    private static List<String> columnNames(ResultSet result) throws SQLException {
        List<String> names = new ArrayList<>();
        while (result.next()) {
            names.add(result.getString("COLUMN_NAME"));
        }
        return names;
    }

    @Test
    void anErasureReachesTheCopiesAndWhatIsRestored() {
        place.execute("CREATE TABLE @contacts (id INT PRIMARY KEY, email VARCHAR(20))");
        project.model(
                        place,
                        mart(
                                        ", restorable: true, objects: [person], into: { person: { table: contacts, load: append } }")
                                + "dimensions: { person: { file: people.csv, key: id, personal: [email] } }")
                .file("people.csv", "id,email\n1,first@x.org\n2,other@x.org\n")
                .run();
        project.file("people.csv", "id,email\n1,second@x.org\n2,other@x.org\n").run();
        project.open().erase("person", List.of("1"));
        assertThat(place.lines("SELECT * FROM @contacts ORDER BY 1")).containsExactly("1|null", "2|other@x.org");
        project.assertCopiedTo(place, "dim_person");

        project.loseWarehouse();
        project.open().targets().restore("mart");
        project.open().undo();
        project.run();
        assertThat(project.lines("SELECT email FROM dim_person WHERE id = 1")).containsExactly("null");
        project.assertCopiedTo(place, "dim_person");
    }

    @Test
    void anErasureReachesRowsThatOnlyTheTargetKeepsOrNamesThem() {
        place.execute(
                "CREATE TABLE @keyed (who INT, email VARCHAR(20), note VARCHAR(9))",
                "CREATE TABLE @bare (email VARCHAR(20), town VARCHAR(9), mark VARCHAR(9))",
                "CREATE TABLE @gone (id INT)");
        String model = """
dimensions: { person: { file: people.csv, key: id, personal: [email, town] } }
tables:
  calls: { file: calls.csv, columns: { email: { lookup: person.email, match: { who: id } } } }
views: { contacts: "select email, town from person where id > 0" }
""";
        String into = ", into: { calls: { table: keyed, load: append }, contacts: { table: bare, load: append }%s }";
        project.model(place, model + mart(into.formatted(", person: { table: gone, load: replace }")))
                .file("people.csv", "id,email,town\n1,ana@x.org,Graz\n2,bo@x.org,Graz\n")
                .file("calls.csv", "who,note\n1,early\n2,early\n")
                .run();
        project.model(place, model + mart(into.formatted("")))
                .file("people.csv", "id,email,town\n1,ana@x.org,Graz\n2,bo@y.org,Graz\n")
                .file("calls.csv", "who,note\n1,late\n")
                .run();
        place.execute("UPDATE @bare SET mark = 'theirs'");

        EraseReport report = project.open().erase("person", List.of("1"));
        assertThat(place.lines("SELECT * FROM @keyed"))
                .containsExactlyInAnyOrder("1|null|early", "2|bo@x.org|early", "1|null|late");
        assertThat(place.lines("SELECT * FROM @bare"))
                .containsExactlyInAnyOrder("null|null|theirs", "bo@x.org|Graz|theirs", "bo@y.org|Graz|theirs");
        assertThat(report.notes())
                .filteredOn(note -> note.contains("may remain"))
                .singleElement()
                .asString()
                .containsIgnoringCase("table bare")
                .contains("in 1 of its rows");
        assertThat(report.warnings()).singleElement().asString().containsIgnoringCase("gone of the target mart");
        assertThat(project.lines("SELECT count(*) FROM _starwright.due_blanks")).containsExactly("0");

        project.open().undo();
        assertThat(place.lines("SELECT * FROM @keyed")).containsExactlyInAnyOrder("1|null|early", "2|bo@x.org|early");
    }

    @Test
    void aSecondProjectIsRefusedUntilTheTablesAreHandedOver() {
        project.model(place, mart("") + ITEMS).file("items.csv", "id\n1\n").run();
        TestProject other = new TestProject(folder.resolve("other"))
                .model(place, mart("") + ITEMS)
                .file("items.csv", "id\n2\n");
        String message = other.failure();
        assertThat(message).contains("belongs to another project");
        project.assertCopiedTo(place, "items");

        place.execute(message.lines()
                .filter(line -> line.contains("UPDATE"))
                .findFirst()
                .orElseThrow()
                .replaceFirst(".*UPDATE", "UPDATE"));
        other.run();
        other.assertCopiedTo(place, "items");
    }

    @Test
    void generatedDatesFillAnExistingTable() {
        place.execute(
                """
                CREATE TABLE @TIME_DIM ("DayID" INT PRIMARY KEY, "NativeDate" %s NOT NULL, "MonthName" CHAR(9), "Origin" VARCHAR(5) DEFAULT 'etl' NOT NULL)""".formatted(server().timestamp()),
                "CREATE TABLE @visits (day_id INT, FOREIGN KEY (day_id) REFERENCES @TIME_DIM (\"DayID\"))");
        String model =
                """
                tables:
                  time_dim:
                    dates: { from: 2002.01.01, to: %s }
                    columns:
                      day_id: { expr: "year(date) * 1000 + dayofyear(date)" }
                      month_name: { expr: monthname(date) }
                """ + mart(", into: { time_dim: { table: TIME_DIM, columns: { date: NativeDate }, load: replace } }");
        assertThat(project.model(place, model.formatted("2002.12.31")).sync()).contains("365 added");
        place.execute("INSERT INTO @visits VALUES (2002001)");
        assertThat(project.sync()).isEmpty();
        assertThat(project.model(place, model.formatted("2002.02.01")).sync())
                .contains("0 added, 0 updated, 333 removed");
        assertThat(
                        place.lines(
                                "SELECT \"NativeDate\", rtrim(\"MonthName\"), \"Origin\" FROM @TIME_DIM WHERE \"DayID\" = 2002032"))
                .singleElement()
                .asString()
                .matches("2002-02-01 00:00:00(\\.0+)?\\|February\\|etl");
    }

    @Test
    void aMergeLeavesOtherRowsAndIsUndone() {
        place.execute(
                "CREATE TABLE @stock (id INT PRIMARY KEY, name VARCHAR(9))", "INSERT INTO @stock VALUES (9, 'theirs')");
        project.model(place, ITEMS + mart(", into: { items: { table: stock, load: merge } }"))
                .file("items.csv", "id,name\n1,a\n2,b\n")
                .run();
        project.file("items.csv", "id,name\n2,B\n3,c\n").run();
        assertThat(place.lines("SELECT * FROM @stock ORDER BY 1")).containsExactly("1|a", "2|B", "3|c", "9|theirs");
        project.open().undo();
        assertThat(place.lines("SELECT * FROM @stock ORDER BY 1")).containsExactly("1|a", "2|b", "9|theirs");
    }

    @Test
    void anExistingTableIsCheckedBeforeAnythingIsWritten() {
        place.execute("CREATE TABLE @stock (id INT PRIMARY KEY, label VARCHAR(3) NOT NULL, amount INT)");
        project.model(place, ITEMS + mart(", into: { items: { table: stock, load: replace } }"))
                .file("items.csv", "id,name,amount\n1,abc,2\n2,long,2\n");
        assertThat(project.failure()).containsIgnoringCase("needs a value for label");
        project.model(
                place, ITEMS + mart(", into: { items: { table: stock, columns: { name: label }, load: replace } }"));
        assertThat(project.failure()).contains("'long'", "at most 3 characters");
        assertThat(project.file("items.csv", "id,name,amount\n1,abc,2\n2,de,2.5\n")
                        .failure())
                .contains("'2.5'", "would change it");
        assertThat(place.rows("SELECT * FROM @stock")).isEmpty();
        project.file("items.csv", "id,name,amount\n1,abc,2\n2,de,3.0\n").run();
        assertThat(place.lines("SELECT * FROM @stock ORDER BY 1")).containsExactly("1|abc|2", "2|de|3");
    }

    @Test
    void initFollowsTheDeclaredKeys() throws IOException {
        place.execute(
                "CREATE TABLE @people (badge INT PRIMARY KEY, name VARCHAR(20))",
                "CREATE TABLE @payments (ticket INT PRIMARY KEY, payer INT, paid DATE, amount DECIMAL(8,2), FOREIGN KEY (payer) REFERENCES @people (badge))",
                "INSERT INTO @people VALUES (1, 'Ann'), (2, 'Bo')",
                "INSERT INTO @payments VALUES (1, 2, '2024-01-01', 1.5), (2, 2, '2024-01-02', 2.5), (3, 1, '2024-01-02', 4)");
        Path home = folder.resolve("project");
        NewProject.init(
                home,
                place.url(),
                place.user().isEmpty() ? null : place.user(),
                place.password().isEmpty()
                        ? null
                        : place.password().equals(Server.PASSWORD)
                                ? "TEST_SERVER_PASSWORD"
                                : "STARWRIGHT_TEST_PASSWORD",
                place.schema().isEmpty() ? null : place.schema(),
                List.of());
        assertThat(Files.readString(home.resolve("starwright.yaml"))).doesNotContain(Server.PASSWORD);
        project.run();
        assertThat(project.lines(
                        "SELECT name, count(*) FROM payments JOIN people USING (people_key) GROUP BY 1 ORDER BY 1"))
                .containsExactly("Ann|1", "Bo|2");
    }

    @Test
    void anIncrementalSourceReadsFromItsHighMark() {
        place.execute(
                "CREATE TABLE @Orders (Order_ID INT, Amount DECIMAL(10,2), Changed %s NULL)"
                        .formatted(server().timestamp()),
                "INSERT INTO @Orders VALUES (1, 1.50, '2024-01-01 10:00:00'), (2, 2.25, '2024-01-08 12:00:00'), (3, 3, '2024-01-10 10:00:00')");
        project.model(place, """
                tables:
                  orders: { connection: db, table: %s, key: order_id, incremental: { by: changed, overlap: 1 day } }
                  priced: { rows: [{ id: 2 }], columns: { amount: { lookup: orders.amount, match: { id: order_id } } } }
                """.formatted(place.table("orders"))).run();
        place.execute(
                "INSERT INTO @Orders VALUES (4, 4, '2024-01-09 18:00:00'), (5, 5, '2024-01-02 00:00:00'), (6, 6, NULL)",
                "UPDATE @Orders SET Amount = 20, Changed = '2024-01-20 00:00:00' WHERE Order_ID = 2");
        assertThat(project.run().objects())
                .filteredOn(object -> object.name().equals("orders"))
                .singleElement()
                .satisfies(object -> assertThat(object.rows().read()).isEqualTo(4));
        List<String> expected = List.of("1|1.50", "2|20.00", "3|3.00", "4|4.00", "6|6.00");
        assertThat(project.lines("SELECT order_id, amount FROM orders ORDER BY 1"))
                .isEqualTo(expected);
        assertThat(project.lines("SELECT amount FROM priced")).containsExactly("20.00");

        project.open().undo();
        project.run();
        assertThat(project.lines("SELECT order_id, amount FROM orders ORDER BY 1"))
                .isEqualTo(expected);
    }
}
