package org.starwright.studio.task;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.Test;

class EditorTest extends FormTestBase {
    @Test
    void theEditorMarksAFaultHidesPasswordsAndJoinsAnotherChange() throws IOException {
        String model =
                "connections:\r\n  db: { url: 'jdbc:sqlite:shop.db', password: hunter2 }\r\ntables:\r\n  a: { rows: [{ x: 1 }] }\r\n";
        write(MODEL, model);
        open("/editor?line=5");
        settle();
        assertThat(page.content()).contains("«hidden 1»").doesNotContain("hunter2");
        page.keyboard().insertText("timezone: Mars");
        save("Save");
        assertThat(page.innerText(".ace_gutter-cell.ace_error").strip()).isEqualTo("5");
        assertThat(page.innerText("#review")).contains("Unknown time zone 'Mars'");
        assertThat(read(MODEL)).isEqualTo(model);

        follow("starwright.yaml:5");
        page.keyboard().press("Shift+End");
        page.keyboard().insertText("timezone: UTC");
        write(MODEL, "# Theirs.\r\n" + model);
        save("Save");
        assertThat(page.innerText("#review")).contains("now holds both changes");
        assertThat(read(MODEL)).doesNotContain("timezone");
        save("Save");
        assertThat(read(MODEL)).isEqualTo("# Theirs.\r\n" + model + "timezone: UTC\r\n");
        assertThat(page.content()).doesNotContain("hunter2");
    }

    @Test
    void theEditorCanBeWorkedByKeyboardAndSavesPastASourceOnlyOnRequest() throws IOException {
        write(MODEL, "include: more.yaml\n");
        write("more.yaml", "");
        open("/editor?file=more.yaml");
        settle();
        page.keyboard().insertText("tables: { late: { file: late.csv } }");
        page.keyboard().press("Control+s");
        settle();
        assertThat(page.innerText("#review")).contains("late.csv", "Nothing was saved");
        assertThat(read("more.yaml")).isEmpty();
        page.keyboard().press("Escape");
        for (int stops = 0;
                stops < 5
                        && !page.evaluate("document.activeElement.value ?? ''").equals("save");
                stops++) {
            page.keyboard().press("Tab");
        }
        assertThat(page.innerText(":focus")).isEqualTo("Save");
        save("Save all the same");
        assertThat(read("more.yaml")).isEqualTo("tables: { late: { file: late.csv } }");
    }
}
