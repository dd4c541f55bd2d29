package org.starwright.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** The cases that lexicons or digests can bear on, with their small files staged as large ones are. */
class LargeFileCasesTest {
    private static final String ALWAYS = "starwright.filesAreLarge";
    private static final Pattern CONCERNED =
            Pattern.compile("(?s)facts:.*(links|translate):|dimensions:.*--- ok run.*--- file.*--- ok run");

    @BeforeAll
    static void takeFilesForLarge() {
        System.setProperty(ALWAYS, "true");
    }

    @AfterAll
    static void restore() {
        System.clearProperty(ALWAYS);
    }

    @TestFactory
    Stream<DynamicTest> cases(@TempDir Path scratch) throws IOException {
        List<DynamicTest> tests = new ArrayList<>();
        for (String area : List.of("history", "reference", "rows")) {
            try (Stream<Path> files = Files.list(Path.of("src/test/cases", area))) {
                for (Path file : files.sorted().toList()) {
                    if (CONCERNED.matcher(Files.readString(file)).find()) {
                        tests.add(DynamicTest.dynamicTest(
                                file.toString(),
                                () -> new CaseRunner(Files.createTempDirectory(scratch, "case")).run(file)));
                    }
                }
            }
        }
        return tests.stream();
    }
}
