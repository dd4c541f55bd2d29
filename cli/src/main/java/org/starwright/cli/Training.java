package org.starwright.cli;

import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Collections;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.apache.commons.io.FileUtils;
import org.starwright.api.Startup;

/**
 * Takes a small project through the common commands, so that the build learns which classes to archive. A
 * command that fails only leaves the archive smaller.
 */
public final class Training {
    private Training() {}

    /** The arguments are the project, and a new folder in which to run a copy of it. */
    public static void main(String[] arguments) throws IOException, URISyntaxException, ClassNotFoundException {
        Path project = Path.of(arguments[1]);
        FileUtils.copyDirectory(new File(arguments[0]), project.toFile());
        Startup.begin().await();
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
        execute(project, "undo");
        loadPostgresqlDriver();
    }

    /** Training has no server, so the core of that driver is taken from its jar. */
    private static void loadPostgresqlDriver() throws IOException, URISyntaxException, ClassNotFoundException {
        ClassLoader loader = Training.class.getClassLoader();
        URL place = Class.forName("org.postgresql.Driver", false, loader)
                .getProtectionDomain()
                .getCodeSource()
                .getLocation();
        try (ZipFile jar = new ZipFile(new File(place.toURI()))) {
            for (ZipEntry entry : Collections.list(jar.entries())) {
                if (entry.getName()
                        .matches("org/postgresql/([A-Z]|core/|jdbc/|util/|copy/|hostchooser/|shaded/).*\\.class")) {
                    Class.forName(entry.getName().replace(".class", "").replace('/', '.'), false, loader);
                }
            }
        }
    }

    private static void execute(Path project, String... words) {
        new Shell(project, OutputStream.nullOutputStream(), System.err, false).execute(List.of(words));
    }
}
