package org.starwright.benchmarks;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * The generated input of one scale. The script {@code data/NAME.sql} fills the folder NAME when a file of it is first
 * needed, and again when the script has changed. Any script may read the star's files.
 */
record Data(Path cache, BigDecimal scale) {
    private static final List<String> STAR_FOLDERS = List.of("day1", "day2", "ref");

    Path file(String name) throws IOException {
        String prelude = "SET VARIABLE scale = " + scale.toPlainString() + ";\n" + Resources.text("data/common.sql");
        generate("star", STAR_FOLDERS, prelude);
        String folder = Path.of(name).getName(0).toString();
        if (!STAR_FOLDERS.contains(folder)) {
            generate(folder, List.of(folder), prelude);
        }
        return root().resolve(name);
    }

    private Path root() {
        return cache.resolve("scale-" + scale.stripTrailingZeros().toPlainString());
    }

    private void generate(String name, List<String> folders, String prelude) throws IOException {
        String script = Resources.text("data/" + name + ".sql");
        String recipe = Resources.text("data/common.sql") + Resources.text("data/star.sql") + script;
        Path done = root().resolve(name + ".done");
        if (Files.exists(done) && Files.readString(done).equals(recipe)) {
            return;
        }
        System.err.println("Generating the data '" + name + "' in " + root());
        for (String folder : folders) {
            Files.createDirectories(root().resolve(folder));
        }
        Processes.sql(root(), ":memory:", prelude + script);
        if (name.equals("workbook")) {
            SalesWorkbook.write(root().resolve("workbook/sales.csv"), root().resolve("workbook/sales.xlsx"));
        }
        Files.writeString(done, recipe);
    }
}
