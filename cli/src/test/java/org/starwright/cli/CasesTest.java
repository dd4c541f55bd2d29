package org.starwright.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/**
 * Runs each {@code .case} file under {@code src/test/cases}. {@code -Dcases=history/late,input} chooses those whose
 * paths hold one of these texts, and {@code -Dcases.root=FOLDER} takes them from elsewhere. The step {@code copy GLOB
 * FOLDER} takes files from {@code -Dcases.data}.
 */
class CasesTest {
    @TestFactory
    Stream<DynamicTest> cases(@TempDir Path scratch) throws IOException {
        Path root = Path.of(System.getProperty("cases.root", "src/test/cases"));
        List<String> wanted = List.of(System.getProperty("cases", "").strip().split("\\s*,\\s*"));
        List<String> names;
        try (Stream<Path> files = Files.walk(root)) {
            names = files.map(file -> root.relativize(file).toString())
                    .filter(name -> name.endsWith(".case") && wanted.stream().anyMatch(name::contains))
                    .sorted()
                    .toList();
        }
        assertThat(names).as("the cases under %s that match %s", root, wanted).isNotEmpty();
        return names.stream()
                .map(name -> DynamicTest.dynamicTest(
                        name,
                        () -> new CaseRunner(Files.createTempDirectory(scratch, "case")).run(root.resolve(name))));
    }
}
