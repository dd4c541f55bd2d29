package org.starwright.studio.task;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.FilePayload;
import com.microsoft.playwright.options.SelectOption;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import org.starwright.studio.BrowserTestBase;

/** The actions of a user who fills in forms. */
abstract class FormTestBase extends BrowserTestBase {
    static final String MODEL = "starwright.yaml";

    void start(String title) {
        open("/tasks");
        page.locator("a.card", new Page.LocatorOptions().setHasText(title)).click();
        settle();
    }

    /** Waits until the page has the answer to everything that was done on it. */
    void settle() {
        page.waitForSelector("form[aria-busy=false], nav.next");
    }

    Locator field(String label) {
        return page.getByLabel(label, new Page.GetByLabelOptions().setExact(true));
    }

    void fill(String label, String text) {
        field(label).fill(text);
        settle();
    }

    void pick(String label, String option) {
        field(label).selectOption(new SelectOption().setLabel(option));
        settle();
    }

    void tick(String label, boolean ticked) {
        field(label).setChecked(ticked);
        settle();
    }

    void upload(String label, FilePayload... files) {
        field(label).setInputFiles(files);
        settle();
    }

    void save(String label) {
        button(label).click();
        settle();
    }

    void follow(String name) {
        link(name).click();
        page.waitForSelector("form[aria-busy=false]");
    }

    static FilePayload file(String name, String text) {
        return new FilePayload(name, "text/csv", text.getBytes(StandardCharsets.UTF_8));
    }

    String read(String path) throws IOException {
        return Files.readString(folder.resolve(path));
    }
}
