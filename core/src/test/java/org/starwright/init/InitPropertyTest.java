package org.starwright.init;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.starwright.api.NewProject;
import org.starwright.api.Project;
import org.starwright.sql.Values;

/** Generated shops, with telling or meaningless names, as separate tables or as one flat file. */
class InitPropertyTest {
    @Property(tries = 10, seed = "5", shrinking = ShrinkingMode.OFF)
    void theModelRunsAndKeepsEveryRowLinkAndTotal(@ForAll long seed) throws IOException {
        Random random = new Random(seed);
        Shop shop = new Shop(random);
        Path folder = Files.createTempDirectory("init");
        try {
            boolean flat = random.nextInt(3) == 0;
            shop.write(folder, flat);
            NewProject.init(folder, List.of(folder));
            Project project = Project.open(folder);
            project.run();

            String lines = "fact_" + shop.name("order_lines");
            assertThat(rows(project, "SELECT count(*), sum(%s) FROM %s".formatted(shop.name("quantity"), lines)))
                    .containsExactly(shop.lines.size() + "," + shop.quantity);
            for (String thing : List.of("customer", "product")) {
                String label = shop.name(thing + "_name");
                String dimension = holder(project, "dim_", label);
                assertThat(rows(
                                project,
                                "SELECT %s, sum(%s) FROM %s JOIN %s USING (%s_key) GROUP BY 1"
                                        .formatted(
                                                label,
                                                shop.name("quantity"),
                                                lines,
                                                dimension,
                                                dimension.substring("dim_".length()))))
                        .containsExactlyInAnyOrderElementsOf(shop.quantitiesBy(thing));
            }
            String freight = shop.name("freight");
            assertThat(rows(project, "SELECT sum(%s) FROM %s".formatted(freight, holder(project, "fact_", freight))))
                    .containsExactly(shop.freight.toPlainString());
        } finally {
            try (Stream<Path> paths = Files.walk(folder)) {
                for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
                    Files.delete(path);
                }
            }
        }
    }

    /** The one table of that kind that has the column. */
    private static String holder(Project project, String prefix, String column) {
        List<String> tables = rows(
                project,
                "SELECT table_name FROM information_schema.columns WHERE table_schema = 'main' AND starts_with(table_name, '%s') AND column_name = '%s'"
                        .formatted(prefix, column));
        assertThat(tables).hasSize(1);
        return tables.get(0);
    }

    static List<String> rows(Project project, String query) {
        List<String> rows = new ArrayList<>();
        project.sql(
                query, row -> rows.add(row.values().stream().map(Values::text).collect(Collectors.joining(","))));
        return rows;
    }
}
