package org.starwright.cli;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;

/**
 * Takes a small project through the common commands, so that the launcher's build learns which classes to archive. A
 * command that fails only leaves the archive smaller.
 */
public final class Training {
    private Training() {}

    public static void main(String[] arguments) throws IOException {
        Path project = Path.of(arguments[0]);
        execute(project, "check");
        execute(project, "run");
        execute(project, "run", "--log", "json", "--format", "csv");
        for (String file : List.of("customers.csv", "sales2.csv")) {
            Files.copy(
                    project.resolve("next").resolve(file),
                    project.resolve("in").resolve(file),
                    StandardCopyOption.REPLACE_EXISTING);
        }
        execute(project, "run", "--as-of", "2999-01-01");
        execute(project, "sql", "select * from dim_customer", "--format", "json");
        execute(project, "describe");
        execute(project, "query", "sales", "--by", "customer.city", "--measure", "amount");
    }

    private static void execute(Path project, String... words) {
        new Shell(project, OutputStream.nullOutputStream(), System.err, false).execute(List.of(words));
    }
}
