package org.starwright.studio;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;

import com.microsoft.playwright.Dialog;
import com.microsoft.playwright.Page;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class PagesTest extends BrowserTestBase {
    private void loadShop() {
        Shop.write(this::write);
        project().run();
    }

    @Test
    void startsWithNoModelAndWithAWrongOne() {
        assertThat(page.locator("main")).containsText("There is no starwright.yaml");
        write("starwright.yaml", "\nfcats: {}\n");
        open("/");
        assertThat(link("starwright.yaml:2")).isVisible();
    }

    @Test
    void plansRunsAndUndoes() {
        Shop.write(this::write);
        open("/");
        assertThat(page.locator(".box.fact")).containsText("not loaded");
        button("Plan").click();
        awaitSuccess();
        assertThat(page.locator("#activity")).containsText("Create fact_bills");
        button("Run").click();
        assertThat(page.locator("h1")).hasText("Run");
        awaitSuccess();
        link("Flow").click();
        assertThat(page.locator(".box.fact")).containsText("4 rows");
        link("Runs").click();
        link("Run 1").click();
        link("Its rejects").click();
        assertThat(page.locator("tbody")).containsText("A bill is positive");
        link("Unmatched values").click();
        assertThat(page.locator("tbody")).containsText("Atlantis");
        link("Runs").click();
        page.onceDialog(Dialog::accept);
        button("Undo").click();
        awaitSuccess();
        link("Runs").click();
        assertThat(page.locator("#runs")).containsText("undone");
    }

    @Test
    void showsProgressAndCancels() {
        write(
                "starwright.yaml",
                "tables:\n  endless: { sql: 'SELECT sum(hash(range)) AS n FROM range(1000000000000000)' }\n");
        open("/");
        button("Run").click();
        assertThat(page.locator("#step")).containsText("read endless");
        button("Cancel").click();
        assertThat(page.locator("#activity")).containsText("was cancelled");
    }

    @Test
    void waitsForARunInAnotherProcess() throws IOException {
        loadShop();
        write("bills2.csv", "bill,billed,firm_id,payer,amount\n6,2024-11-01,F1,ann,1.00\n");
        Process nightly = NightlyRun.start(folder.toString(), "bills");
        try {
            nightly.getInputStream().readNBytes(1);
            open("/editor");
            assertThat(page.locator("#elsewhere")).isVisible();
            open("/objects/bills/stored");
            assertThat(page.locator("h1")).hasText("A run is under way");
        } finally {
            nightly.getOutputStream().close();
            nightly.onExit().join();
        }
        assertThat(page.locator("tbody tr")).hasCount(5);
    }

    @Test
    void leadsFromAStarToAMembersFacts() {
        loadShop();
        open("/stars");
        page.locator(".box.dimension").press("Enter");
        link("country").last().click();
        assertThat(page.locator(".diagram")).containsText("spellings.csv");
        link("Stored rows").click();
        assertThat(page.locator("tbody")).containsText(Shop.MARKUP);
        page.getByLabel("Filter city").fill("lee");
        page.keyboard().press("Enter");
        assertThat(page.locator("tbody tr")).hasCount(1);
        link("F1").click();
        assertThat(page.locator(".timeline mark").first()).hasText("York");
        assertThat(page.locator(".facts").first()).containsText("amount 30.50");
        link("2 rows of bills").click();
        assertThat(page.locator("tbody tr")).hasCount(2);
        link("Raw rows").click();
        assertThat(page.locator("tbody tr")).hasCount(5);
        link("Profile").click();
        link("bob ×2").click();
        assertThat(page.locator("tbody tr")).hasCount(2);
    }

    @Test
    void pagesAndSorts() {
        loadShop();
        open("/objects/date/stored?f.month=%3C3");
        link("Next").click();
        assertThat(page.locator(".pager")).containsText("51 to 60 of 60 rows");
        link("date").click();
        link("date ↑").click();
        assertThat(page.locator("tbody tr").first()).containsText("2024-02-29");
    }

    @Test
    void pivotsChartsAndQueries() {
        loadShop();
        open("/pivot");
        assertThat(page.locator("#pivot")).containsText("135.75");
        page.locator("[name=by]").first().selectOption("firm.name");
        page.getByLabel("Totals").check();
        assertThat(page.locator("#pivot tfoot")).containsText("135.75");
        page.waitForFunction(
                "label => Chart.getChart(document.querySelector('canvas'))?.data.labels.includes(label)", Shop.MARKUP);
        page.reload();
        assertThat(page.locator("#pivot tbody tr").last()).containsText("35.75");
        link("SQL").click();
        page.getByLabel("Query", new Page.GetByLabelOptions().setExact(true))
                .fill("SELECT name AS \"<b>\" FROM firm WHERE id = 'F2'");
        page.keyboard().press("Control+Enter");
        assertThat(page.locator("#answer table")).hasText("<b> " + Shop.MARKUP);
        page.locator("textarea").fill("SELECT * FROM frim");
        button("Run the query").click();
        assertThat(page.locator("#answer")).containsText("cannot read frim");
    }
}
