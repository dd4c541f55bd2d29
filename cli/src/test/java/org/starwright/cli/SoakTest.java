package org.starwright.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.starwright.cli.nights.Business;
import org.starwright.cli.nights.Expected;
import org.starwright.cli.nights.Night;

/** Night after night of awkward input. {@code scripts/endurance} runs it at full length. */
class SoakTest {
    private static final int NIGHTS = Integer.getInteger("soak.nights", 10);
    private static final int DEEPEST_UNDO = 3;

    static LongStream seeds() {
        long first = Long.getLong("seed", 1);
        return LongStream.range(first, first + Integer.getInteger("soak.seeds", 2));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void theWarehouseEqualsAComputationFromAllTheInput(long seed, @TempDir Path folder)
            throws IOException, SQLException {
        Sandbox project = new Sandbox(folder);
        Business business = new Business(seed);
        Random random = new Random(~seed * 7919);
        List<Night> loaded = new ArrayList<>();
        int undoable = 0;
        for (int number = 0; number < NIGHTS; number++) {
            Night night = business.next();
            night.deliverTo(folder);
            project.ok(night.run());
            loaded.add(night);
            compare(project, loaded, "seed %s, night %s".formatted(seed, number));
            undoable = Math.min(number == 0 ? 0 : undoable + 1, DEEPEST_UNDO);
            if (undoable > 0 && random.nextInt(6) == 0) {
                for (int undos = 1 + random.nextInt(undoable); undos > 0; undos--, undoable--) {
                    project.ok("undo");
                    loaded.remove(loaded.size() - 1);
                }
                compare(project, loaded, "seed %s, undo after night %s".formatted(seed, number));
                // Otherwise the files stay, and the next night reads them again.
                if (random.nextBoolean()) {
                    business.returnTo(loaded.get(loaded.size() - 1));
                }
            }
        }
        compareWithCopiesMadeAfresh(project, business.next());
    }

    private static void compare(Sandbox project, List<Night> loaded, String when) {
        new Expected(loaded)
                .answers()
                .forEach((query, rows) -> assertThat(project.rows(query))
                        .as("%s: %s", when, query)
                        .containsExactlyInAnyOrderElementsOf(rows));
    }

    /** The target, the exports and the metastore have followed change by change. */
    private static void compareWithCopiesMadeAfresh(Sandbox project, Night night) throws IOException, SQLException {
        night.deliverTo(project.folder());
        project.ok(night.run());
        Holdings followed = Holdings.of(project.folder());
        assertThat(followed.target()).containsKeys("fact_sales", "takings");
        Files.delete(project.folder().resolve("warehouse.duckdb"));
        project.ok("restore", "mart");
        Files.delete(project.folder().resolve("mart.db"));
        for (String file : followed.files().keySet()) {
            Files.delete(project.folder().resolve(file));
        }
        project.ok(night.run());
        assertThat(Holdings.of(project.folder())).isEqualTo(followed);
    }
}
