package org.starwright.studio.task;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.starwright.api.Project;
import org.starwright.api.ProjectOptions;
import org.starwright.report.SemanticDescription;
import org.starwright.studio.StudioTestBase;
import org.starwright.studio.edit.ProjectFolder;

/** The forms' less usual ways, without a browser. */
class FormsTest extends StudioTestBase {
    private static final String MODEL = "starwright.yaml";
    private static final String LANDS = "master: { rows: [{ code: DE, name: Germany }, { code: AT, name: Austria }] }";
    private static final String VISITS = """
            tables:
              visits:
                rows: [{ land: Germny, origin: crm }, { land: "007", origin: till }]
                columns: { code: { translate: land, dictionary: land, system: origin } }
            """;

    private final Findings findings = new Findings();

    @Test
    void everyPartOfADateHasItsValue() {
        write(
                MODEL,
                "tables:\n  days:\n    dates: { from: 2024-02-03, to: 2024-02-03 }\n    drop: [date]\n    columns:\n"
                        + Stream.of(DatePart.values())
                                .map(part -> "      p%s: { expr: \"%s\" }\n".formatted(part.name(), part.sql))
                                .collect(Collectors.joining()));
        project().run();
        assertThat(rows("SELECT * FROM days"))
                .containsExactly(
                        "2460344,true,Saturday,February,6,34,20240203,2024-02-01,2024-02-29,2024-02-03,3,5,202402,2,1,1,2024");
    }

    @Test
    void historyOfAllBecomesAListAndAFactIsAskedForItsTime() throws IOException {
        write(MODEL, """
                dimensions:
                  a: { rows: [{ id: 1, x: p, y: q }], key: id, history: all }
                  b: { rows: [{ id: 1, z: r }], key: id }
                facts:
                  f: { rows: [{ n: 1, b_id: 1, sold: 2024-01-01 }], key: n, links: { b: b_id } }
                """);
        save(new HistoryTask(), "History of a.x", "", "History of b.z", "history current");
        assertThat(model())
                .contains("key: id, history: ['y'] }", "key: id, history: [z], current: [z] }", "time: sold }");
        project().run();
        assertThat(rows("SELECT current_z FROM dim_b WHERE id = 1")).containsExactly("r");
    }

    @Test
    void translationsGoToInlineRowsWithTheirSystem() {
        write(
                MODEL,
                VISITS + "dictionaries:\n  land:\n    " + LANDS
                        + "\n    translation: { rows: [{ value: D, code: DE }] }\n");
        project().run();
        save(
                new UnmatchedTask(),
                "Accept 007 (from till)",
                "on",
                "Code for 007 (from till)",
                "AT",
                "Only values that contain",
                "germ",
                "Accept Germny (from crm)",
                "on");
        project().run();
        assertThat(rows("SELECT value, code, system FROM ref_land_translation ORDER BY 1"))
                .containsExactly("007,AT,till", "D,DE,", "Germny,DE,crm");
    }

    @Test
    void aTranslationThatCannotBeAddedToGetsAFileBesideIt() {
        write("spellings.json", "[{\"value\": \"D\", \"code\": \"DE\"}]");
        write(MODEL, VISITS + "dictionaries:\n  land:\n    " + LANDS + "\n    translation: { file: spellings.json }\n");
        project().run();
        save(new UnmatchedTask(), "Accept Germny (from crm)", "on");
        project().run();
        save(new UnmatchedTask(), "Accept 007 (from till)", "on", "Code for 007 (from till)", "AT");
        project().run();
        assertThat(folder.resolve("ref/land_translation.csv")).hasContent("value,code\nGermny,DE\n007,AT\n");
        assertThat(rows("SELECT code FROM visits ORDER BY land")).containsExactly("AT", "DE");
    }

    @Test
    void aDictionaryOverAnObjectStartsAnEmptyTranslationWithExtraColumns() {
        write(
                MODEL,
                "tables:\n  lands: { rows: [{ iso: DE, label: Germany }] }\n  visits: { rows: [{ land: germany, n: 1 }], keep: [n] }\n");
        save(
                new DictionaryTask(),
                "Dictionary name",
                "Land",
                "Source of the master",
                "from:lands",
                "Source of the translation",
                "(new)",
                "Extra columns",
                "Checked by, note",
                "Object",
                "visits");
        project().run();
        assertThat(folder.resolve("ref/land_translation.csv")).hasContent("value,code,system,checked_by,note\n");
        assertThat(rows("SELECT * FROM visits")).containsExactly("1,DE");
    }

    @Test
    void aSharedDimensionIsBasedOnAnotherProjects() {
        write("other/" + MODEL, """
                metastore: ../store
                tables: { towns: { rows: [{ id: 1, town: Bern }] } }
                shared_dimensions:
                  Place: { provider: towns, annotations: [{ field: id, action: key }, { field: town, action: attribute, name: Town }] }
                """);
        Project.open(folder.resolve("other")).run();
        write(MODEL, "metastore: store\ntables: { sites: { rows: [{ id: 7, town: Graz, size: 3 }] } }\n");
        save(
                new SharedDimensionTask(),
                "Name",
                "Site",
                "Based on",
                "Place",
                "Provider",
                "sites",
                "Use size",
                "on",
                "Put size under",
                "town");
        assertThat(summaries("Site"))
                .contains(
                        "id is the key of Site.",
                        "town is the attribute Town of Site.",
                        "size is the attribute size of Site, under Town.");
    }

    @Test
    void defaultAnnotationsAreAmendedAndHidden() {
        write(MODEL, "facts:\n  f: { rows: [{ id: 1, amount: 2, note: x }], key: id, measures: { amount: sum } }\n");
        save(
                new AnnotationsTask(),
                "Of",
                "model:f",
                "edit",
                Form.name("one", "model:f", "measure:amount:"),
                "Aggregate",
                "max");
        save(new AnnotationsTask(), "Of", "model:f", "delete", Form.name("one", "model:f", "attribute:note:f"));
        assertThat(summaries("f"))
                .contains(
                        "amount is the greatest amount.",
                        "note is the attribute note of f, hidden.",
                        "id is the attribute id of f.");
    }

    @Test
    void anObjectOfATemplateIsLeftToTheEditor() {
        write("lists.csv", "name\na\n");
        write(MODEL, "tables:\n  list_${name}: { for_each: lists.csv, rows: [{ id: 1, up: 1, name: x }], key: id }\n");
        Attempt attempt = fill(new LookupTask(), "Add to", "list_a", "This row's field", "up");
        assertThat(attempt.save()).isEmpty();
        assertThat(review(attempt).problem().message()).contains("comes from a template");
    }

    @Test
    void anObjectThatWasNeverLoadedLooksItselfUpThroughARawView() {
        write("people.csv", "id,up,name\n1,,Ada\n2,1,Bo\n");
        write(MODEL, "tables:\n  people: { file: people.csv }\n");
        save(new ViewTask(), "Rows of", "people", "Stage", "raw");
        save(
                new LookupTask(),
                "Add to",
                "people",
                "Look in",
                "people_view",
                "This row's field",
                "up",
                "The other row's field",
                "id");
        project().run();
        assertThat(rows("SELECT people_view_name FROM people ORDER BY id")).containsExactly("", "Ada");
    }

    @Test
    void pickersWorkWhenTheSourceIsGone() throws IOException {
        write("in/1.csv", "id,up,name\n1,,Ada\n2,1,Bo\n");
        write(MODEL, "tables:\n  people: { file: in/*.csv, key: id, load: merge }\n");
        project().run();
        Files.delete(folder.resolve("in/1.csv"));
        save(new LookupTask(), "Add to", "people", "This row's field", "up");
        save(new LookupTask(), "Add to", "people", "This row's field", "up", "Field to bring", "up_name");
        project().run();
        assertThat(rows("SELECT up_name, up_up_name FROM people ORDER BY id")).containsExactly(",", "Ada,");
    }

    private void save(Task task, String... labelsAndValues) {
        Attempt attempt = fill(task, labelsAndValues);
        assertThat(attempt.save()).as(() -> review(attempt).toString()).isPresent();
    }

    /** Enters each value into the control of that label, or else sends it under that name. */
    private Attempt fill(Task task, String... labelsAndValues) {
        Map<String, List<String>> sent =
                new HashMap<>(Map.of(Form.VERSION, List.of(bench().files().fingerprint())));
        for (int index = 0; index < labelsAndValues.length; index += 2) {
            String label = labelsAndValues[index];
            Form form = (Form) new Attempt(task, sent, bench()).parameters().get("form");
            sent.put(
                    form.controls()
                            .filter(control -> control.label().equals(label))
                            .map(Control::name)
                            .findFirst()
                            .orElse(label),
                    List.of(labelsAndValues[index + 1]));
        }
        return new Attempt(task, sent, bench());
    }

    private Workbench bench() {
        return new Workbench(new ProjectFolder(folder), ProjectOptions.DEFAULT, findings);
    }

    private static Review review(Attempt attempt) {
        return (Review) attempt.parameters().get("review");
    }

    private List<String> summaries(String name) {
        return project().semanticLayer().describe(name).get(0).annotations().stream()
                .map(SemanticDescription.Entry::summary)
                .toList();
    }

    private String model() throws IOException {
        return Files.readString(folder.resolve(MODEL));
    }
}
