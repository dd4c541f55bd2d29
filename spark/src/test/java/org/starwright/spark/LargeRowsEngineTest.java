package org.starwright.spark;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.spark.TaskContext;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.starwright.engine.Engine;
import org.starwright.engine.EngineContract;

/** With no rows counting as few, every table and scratch table takes the path of a large one. */
class LargeRowsEngineTest extends EngineContract {
    @Override
    protected Engine open(Path folder, ZoneId zone) {
        return Engines.open(folder, zone, true, "");
    }

    @Test
    void rowsAreDrainedByTasksInTheirOrder(@TempDir Path folder) {
        try (Engine engine = open(folder, ZoneOffset.UTC)) {
            String query = Stream.of(0, 2)
                    .map(from -> "SELECT k FROM "
                            + engine.materialize(
                                    "some", "SELECT k + %s AS k FROM (VALUES (1), (2)) v(k)".formatted(from)))
                    .collect(Collectors.joining(" UNION ALL "));
            List<List<String>> shares = engine.drain(query, rows -> {
                List<String> seen = new ArrayList<>();
                rows.accept(row -> seen.add(row.text(0) + (TaskContext.get() == null ? " on the driver" : "")));
                return seen;
            });
            assertThat(shares).hasSizeGreaterThan(1);
            assertThat(shares.stream().flatMap(List::stream)).containsExactly("1", "2", "3", "4");
        }
    }
}
