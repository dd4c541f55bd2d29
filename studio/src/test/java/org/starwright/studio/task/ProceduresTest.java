package org.starwright.studio.task;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.starwright.api.Project;
import org.starwright.report.Question;

/** Walks through each form as a user would, and then looks at what has been built. */
class ProceduresTest extends FormTestBase {
    private static final String PEOPLE =
            "id,name,boss_id,dept,land\n1,Ada,,Sales,Deutchland\n2,Bo,1,IT,=1+1\n3,Cy,2,Sales,AT\n";
    private static final String PEOPLE_MODEL =
            "# Our staff.\ntables:\n  people: { file: people.csv, key: id }  # from HR\n";

    @Test
    void aSharedDimensionIsCreatedAnnotatedLinkedAndPublished() throws IOException {
        write("shops.csv", "shop_id,town,land,phone\n1,Basel,CH,11\n2,Bern,CH,22\n3,Graz,AT,33\n");
        write("visits.csv", "shop_id,guests\n1,10\n2,5\n3,1\n");
        write(MODEL, "tables:\n  shops: { file: shops.csv, key: shop_id }\n  visits: { file: visits.csv }\n");
        start("Create a shared dimension");
        fill("Name", "Shop <b>");
        pick("Provider", "shops");
        pick("Key", "shop_id");
        fill("Attribute name of land", "Country");
        pick("Put town under", "land");
        save("Save and run");
        awaitSuccess();
        assertThat(folder.resolve("metastore").toFile().list()).contains("shop+%3Cb%3E.yaml");

        start("Create a shared dimension");
        fill("Name", "Outlet");
        pick("Based on", "Shop <b>");
        assertThat(page.innerText("#fields")).contains("town is the attribute town of Shop <b>, under Country.");
        save("Save");
        follow("Edit the annotations");
        follow("Delete the attribute phone");
        save("Save");
        follow("Edit the attribute Country");
        fill("Name", "Nation");
        pick("Kind of place", "country");
        save("Save");
        pick("Kind", "Attribute");
        pick("Field", "phone");
        fill("Name", "Call: #1");
        save("Save");
        assertThat(page.innerText("#fields"))
                .contains(
                        "shop_id is the key of Outlet.",
                        "land is the attribute Nation of Outlet, a country on a map.",
                        "under Nation",
                        "phone is the attribute Call: #1")
                .doesNotContain("attribute phone");

        follow("Link it to a model");
        pick("Model", "visits");
        save("Save");
        follow("Publish");
        save("Publish");
        awaitSuccess();
        assertThat(read("published/visits.xml")).contains("name=\"Outlet\"", "name=\"Nation\"", "name=\"guests\"");
        List<String> answer = new ArrayList<>();
        project()
                .semanticLayer()
                .query(
                        Question.of("visits", List.of("Outlet.Nation"), List.of("guests")),
                        row -> answer.add(row.text(0) + row.text(1)));
        assertThat(answer).containsExactly("AT1", "CH15");
    }

    @Test
    void aDictionaryIsAddedAndItsUnmatchedValuesAreWorkedThrough() throws IOException {
        write("people.csv", PEOPLE);
        write("spellings.csv", "Spelling;ISO;Note\r\nD;DE;short\r\n");
        write(MODEL, PEOPLE_MODEL);
        start("Add a dictionary");
        fill("Dictionary name", "land");
        upload(
                "Or upload the master",
                file("lands.csv", "iso,label,name,size,junk\nDE,Deutschland,x,83,j\nAT,Austria,y,9,j\n"));
        pick("Name of a code", "label");
        tick("Keep junk in the master", false);
        pick("Type of size in the master", "text");
        pick("Source of the translation", "spellings.csv");
        pick("Object", "people");
        save("Save and run");
        awaitSuccess();
        assertThat(rows("SELECT code, name, source_name, typeof(size) FROM ref_land ORDER BY code"))
                .containsExactly("AT,Austria,y,VARCHAR", "DE,Deutschland,x,VARCHAR");
        assertThat(rows("SELECT column_name FROM (DESCRIBE ref_land)")).doesNotContain("junk");

        follow("Work through the unmatched values");
        assertThat(field("Code for Deutchland").inputValue()).isEqualTo("DE");
        tick("Accept Deutchland", true);
        fill("Code for =1+1", "XX");
        save("Save and run");
        assertThat(page.innerText("#review"))
                .contains("XX", "Nothing was saved")
                .doesNotContain("starwright-");
        assertThat(field("Accept Deutchland").isChecked()).isTrue();
        fill("Code for =1+1", "AT");
        save("Save and run");
        awaitSuccess();
        assertThat(read("spellings.csv"))
                .isEqualTo("Spelling;ISO;Note\r\nD;DE;short\r\n\" =1+1\";AT;\r\nDeutchland;DE;\r\n");
        assertThat(rows("SELECT land_code FROM people ORDER BY id")).containsExactly("DE", "AT", "AT");
        assertThat(rows("SELECT note FROM ref_land_translation WHERE value = 'D'"))
                .containsExactly("short");
        assertThat(rows("SELECT * FROM audit.unmatched")).isEmpty();
    }

    @Test
    void aDictionaryThatIsNotStoredGetsItsFirstTranslationFile() throws IOException {
        write("people.csv", PEOPLE);
        write("lands.csv", "code,name\nDE,Deutschland\nAT,Austria\n");
        write(MODEL, PEOPLE_MODEL);
        start("Add a dictionary");
        fill("Dictionary name", "land");
        tick("Store it in the warehouse", false);
        pick("Source of the master", "lands.csv");
        save("Save");
        follow("Translate a column with it");
        pick("Object", "people");
        pick("Give", "name");
        save("Save and run");
        awaitSuccess();
        follow("Work through the unmatched values");
        tick("Accept Deutchland", true);
        save("Save");
        assertThat(page.innerText("#fields")).contains("waiting for a run: 1").doesNotContain("Deutchland");
        save("Save and run");
        awaitSuccess();
        assertThat(read("ref/land_translation.csv")).isEqualTo("value,code,system\nDeutchland,DE,\n");
        assertThat(rows("SELECT land_name FROM people ORDER BY id")).containsExactly("Deutschland", "", "Austria");
        assertThat(rows("SHOW TABLES")).containsExactly("people");
    }

    @Test
    void columnsBecomeAnEnumerationAndABtxFile() {
        write("people.csv", PEOPLE);
        write(MODEL, PEOPLE_MODEL + "  jobs: { rows: [{ unit: HR }, { unit: IT }] }\n");
        start("Make an enumeration");
        pick("Object", "people");
        tick("dept", true);
        pick("Object 2", "jobs");
        tick("unit", true);
        fill("Index name", "number");
        fill("Value name", "department");
        tick("Add the number beside each picked column", true);
        save("Save and run");
        awaitSuccess();
        assertThat(rows("SELECT number, department FROM people_dept ORDER BY 1"))
                .containsExactly("1,HR", "2,IT", "3,Sales");
        assertThat(rows("SELECT number FROM people ORDER BY id")).containsExactly("3", "2", "3");

        write("reader/" + MODEL, "tables: { read: { file: ../out/people_dept.btx } }\n");
        List<String> exported = new ArrayList<>();
        Project.open(folder.resolve("reader"))
                .preview("read", null, 10, row -> exported.add(row.text(0) + row.text(1)));
        assertThat(exported).containsExactly("1HR", "2IT", "3Sales");
    }

    @Test
    void aSelfLookupAndAViewAreDeployedRunAndPreviewed() throws IOException {
        write("people.csv", PEOPLE);
        write(MODEL, PEOPLE_MODEL);
        start("Add a lookup field");
        pick("Add to", "people");
        pick("This row's field", "boss_id");
        pick("The other row's field", "id");
        assertThat(page.innerText("#review ins"))
                .contains("boss_name: { lookup: people.name, match: { boss_id: id } }");
        save("Save");
        assertThat(read(MODEL)).startsWith("# Our staff.\n").endsWith("  # from HR\n");
        button("Deploy").click();
        awaitSuccess();
        assertThat(rows("SELECT count(boss_name) FROM people")).containsExactly("0");
        button("Run").click();
        assertThat(page.innerText("#result table")).contains("boss_name", "Ada");
        assertThat(rows("SELECT boss_name FROM people ORDER BY id")).containsExactly("", "Ada", "Bo");

        follow("Create a view of people");
        tick("land", false);
        fill("Only rows where", "dept = 'Sales'");
        save("Save");
        assertThat(page.innerText("#result .fields"))
                .contains("boss_name text", "id integer")
                .doesNotContain("land");
        button("Preview").click();
        assertThat(page.innerText("#result table")).contains("Cy").doesNotContain("IT");
        button("Run").click();
        awaitSuccess();
        assertThat(rows("SELECT name, boss_name FROM people_view ORDER BY id")).containsExactly("Ada,", "Cy,Bo");
    }

    @Test
    void anEmptyFolderStartsFromUploadsAndKeepsTheChosenHistory() {
        open("/tasks");
        settle();
        String customers = "customer_id,name,city\nC1,Ada,Basel\nC2,Bo,Bern\nC3,Cy,Graz\n";
        upload(
                "Upload files",
                file("customers.csv", customers),
                file(
                        "sales.csv",
                        "order_id,customer_id,order_date,amount\n1,C1,2024-01-01,5\n2,C2,2024-01-02,7\n3,C1,2024-01-03,9\n4,C3,2024-01-03,2\n"));
        save("Create the model");
        pick("History of customers.city", "Type 2: start a new version");
        pick("History of customers.name", "Type 0: keep the first value");
        save("Save and run");
        awaitSuccess();
        write("data/customers.csv", customers.replace("Ada,Basel", "Eve,Lyon"));
        project().run();
        assertThat(rows("SELECT name, city FROM dim_customers WHERE customer_id = 'C1' ORDER BY version"))
                .containsExactly("Ada,Basel", "Ada,Lyon");
        assertThat(rows("SELECT sum(amount) FROM fact_sales")).containsExactly("23");
    }

    @Test
    void aFormSavesNeitherAFailedCheckNorOverAnUnseenChange() throws IOException {
        write("people.csv", PEOPLE);
        write(MODEL, PEOPLE_MODEL);
        start("Create a view");
        pick("Rows of", "A query that I write");
        fill("Name", "names");
        fill("Query", "SELECT nmae FROM people");
        save("Save");
        assertThat(page.innerText("#review .error")).contains("nmae");
        assertThat(field("Query").inputValue()).isEqualTo("SELECT nmae FROM people");
        assertThat(read(MODEL)).isEqualTo(PEOPLE_MODEL);

        fill("Query", "SELECT name FROM people");
        write(MODEL, PEOPLE_MODEL + "timezone: UTC\n");
        save("Save");
        assertThat(page.innerText("#review")).contains("changed elsewhere");
        assertThat(read(MODEL)).doesNotContain("names");
        save("Save");
        assertThat(read(MODEL)).isEqualTo(PEOPLE_MODEL + "timezone: UTC\n\nviews:\n  names: SELECT name FROM people\n");
    }
}
