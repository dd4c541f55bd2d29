package org.starwright.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WithoutSparkTest {
    @Test
    void askingForSparkSaysHowToAddIt(@TempDir Path folder) throws IOException {
        Sandbox project = new Sandbox(folder).write("starwright.yaml", """
                tables: { t: { rows: [{ a: 1 }] } }
                engine: duckdb
                environments:
                  large: { engine: { spark: { master: "local[2]" } } }
                """);
        assertThat(project.expect(2, "check", "--env", "large"))
                .contains("starwright.yaml:4", "not installed", "spark/add");
        project.ok("check");
    }
}
