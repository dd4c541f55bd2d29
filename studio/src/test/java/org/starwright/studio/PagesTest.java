package org.starwright.studio;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class PagesTest extends BrowserTestBase {
    @Test
    void runsTheProject() {
        write("starwright.yaml", "tables:\n  t: { file: t.csv }\n");
        write("t.csv", "a\n1\n");
        open("/");
        button("Run").click();
        awaitSuccess();
        assertThat(rows("SELECT a FROM t")).containsExactly("1");
    }
}
