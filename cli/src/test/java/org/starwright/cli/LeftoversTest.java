package org.starwright.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a crash leaves at moments too short for {@link CrashIT} to hit each time. */
class LeftoversTest {
    @TempDir
    private Path folder;

    private Sandbox project;

    @BeforeEach
    void writeModel() throws IOException {
        project = new Sandbox(folder).write("starwright.yaml", "dimensions: { shop: { rows: [{ id: 1 }], key: id } }");
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 4096, 8192})
    void aWarehouseThatWasNeverFinishedCountsAsNone(int bytes) throws IOException {
        project.ok("run");
        Path file = folder.resolve("warehouse.duckdb");
        Files.write(file, Arrays.copyOf(Files.readAllBytes(file), bytes));

        project.ok("plan");
        project.ok("describe");
        project.ok("run");

        assertThat(project.rows("select id from dim_shop where shop_key > 0")).containsExactly("1");
    }

    @Test
    void anotherShortFileIsNotTakenForOne() throws IOException {
        project.write("warehouse.duckdb", "notes");

        project.expect(1, "run");

        assertThat(project.read("warehouse.duckdb")).isEqualTo("notes");
    }

    @Test
    void theDraftOfAMetastoreFileIsTakenAway() throws IOException {
        project.write("metastore/.shop.yaml.starwright-draft", "half");

        project.ok("run");

        assertThat(Holdings.names(folder.resolve("metastore"))).containsExactly(".lock", "shop.yaml");
    }
}
