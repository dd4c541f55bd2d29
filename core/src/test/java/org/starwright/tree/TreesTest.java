package org.starwright.tree;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.starwright.engine.Engine;
import org.starwright.engine.Row;
import org.starwright.engine.duckdb.DuckDb;
import org.starwright.error.Position;
import org.starwright.error.StarwrightException;
import org.starwright.sql.Column;
import org.starwright.sql.SqlType;

class TreesTest {
    private static final List<Column> COLUMNS = List.of(
            new Column("id", SqlType.INTEGER),
            new Column("parent", SqlType.INTEGER),
            new Column("label", SqlType.TEXT));

    private final List<String> warnings = new ArrayList<>();

    @Property(tries = 15, seed = "4")
    void agreesWithWalkingUpFromEachNode(
            @ForAll long seed, @ForAll @IntRange(max = 60) int size, @ForAll @IntRange(max = 8) int leastLevels) {
        Random random = new Random(seed);
        List<Row> rows = new ArrayList<>();
        for (long id = 0; id < size; id++) {
            // A negative parent is missing.
            Long parent = random.nextInt(10) == 0 ? null : random.nextLong(-1, id);
            rows.add(new Row(Arrays.asList(id, parent, random.nextInt(5) == 0 ? null : "n'" + id)));
        }
        List<List<Row>> lines =
                rows.stream().map(row -> lineFromRoot(row, rows)).toList();
        int levels =
                Math.max(leastLevels, lines.stream().mapToInt(List::size).max().orElse(1));
        List<Row> nodes = new ArrayList<>();
        List<Row> closure = new ArrayList<>();
        for (List<Row> line : lines) {
            Object id = line.get(line.size() - 1).get(0);
            List<String> labels = line.stream()
                    .map(row -> row.text(row.get(2) == null ? 0 : 2))
                    .toList();
            boolean leaf = rows.stream().noneMatch(row -> id.equals(row.get(1)));
            List<Object> node = new ArrayList<>(List.of(id, (long) line.size(), String.join(" / ", labels), leaf));
            IntStream.range(0, levels).forEach(level -> node.add(labels.get(Math.min(level, labels.size() - 1))));
            nodes.add(new Row(node));
            line.forEach(
                    above -> closure.add(new Row(List.of(above.get(0), id, line.size() - 1L - line.indexOf(above)))));
        }
        try (Engine engine = DuckDb.inMemory(ZoneOffset.UTC)) {
            Trees.Shape shape =
                    build(engine, "SELECT * FROM " + engine.upload("rows", COLUMNS, rows.iterator()), leastLevels);
            assertThat(shape.levels()).isEqualTo(levels);
            assertThat(engine.query("SELECT * FROM " + shape.nodes())).containsExactlyInAnyOrderElementsOf(nodes);
            assertThat(engine.query("SELECT * FROM " + shape.closure())).containsExactlyInAnyOrderElementsOf(closure);
            assertThat(scratchTables(engine)).isEqualTo(3);
        }
    }

    @Test
    void rowsWithoutTheirParentGiveOneWarning() {
        try (Engine engine = DuckDb.inMemory(ZoneOffset.UTC)) {
            Trees.Shape shape = build(engine, values("('a', NULL), ('c', 'y'), ('b', 'x'), ('d', 'b')"), 0);
            assertThat(warnings)
                    .containsExactly(
                            "starwright.yaml:3: In the tree of 'units', 2 rows have a missing parent and become roots:"
                                    + " 'b' (parent 'x'), 'c' (parent 'y').");
            assertThat(Column.names(engine.describe("SELECT * FROM " + shape.nodes())))
                    .containsExactly("id", "depth", "path", "is_leaf", "level_1", "level_2");
            assertThat(engine.describe("SELECT depth, ancestor, descendant, distance FROM " + shape.nodes() + ", "
                            + shape.closure()))
                    .extracting(Column::type)
                    .containsExactly(SqlType.INTEGER, SqlType.TEXT, SqlType.TEXT, SqlType.INTEGER);
        }
    }

    @Test
    void aLoopNamesOnlyItsMembersInOrder() {
        assertRefused(
                values("('top', NULL), ('a', 'b'), ('b', 'y'), ('x', 'z'), ('y', 'x'), ('z', 'y')"),
                "parent: x -> z -> y -> x.\n");
        assertRefused(values("('a', 'b'), ('b', 'b')"), "parent: b -> b.\n");
        assertRefused(values("('a', 'b'), ('b', 'a'), ('c', 'c')"), "a -> b -> a. In all, 3 rows are in loops.");
    }

    @Test
    void aLongLoopIsCutShort() {
        assertRefused(numbers(500, "(id + 1) % 500"), "48 -> 49 -> ... In all, 500 rows are in loops.");
    }

    @Test
    void aTreePastTheLimitIsRefused() {
        assertRefused(numbers(5000, "nullif(id - 1, -1)"), "deeper than the limit of 100 levels: '100' lies below");
    }

    @Test
    void deletedNodesPastTheLimitBecomeRoots() {
        try (Engine engine = DuckDb.inMemory(ZoneOffset.UTC)) {
            Trees.Shape shape = build(engine, numbers(102, "nullif(id - 1, -1)"), "id > 50", 0);
            assertThat(engine.query("SELECT depth FROM " + shape.nodes() + " WHERE id > 98 ORDER BY id"))
                    .extracting(row -> row.number(0))
                    .containsExactly(100L, 1L, 1L);
        }
    }

    private void assertRefused(String nodes, String words) {
        try (Engine engine = DuckDb.inMemory(ZoneOffset.UTC)) {
            assertThatExceptionOfType(StarwrightException.class)
                    .isThrownBy(() -> build(engine, nodes, 0))
                    .withMessageContainingAll("starwright.yaml:3", "'units'", words)
                    .matches(refusal -> refusal.category() == StarwrightException.Category.DATA);
            assertThat(scratchTables(engine)).isZero();
        }
    }

    private Trees.Shape build(Engine engine, String nodes, int leastLevels) {
        return build(engine, nodes, "false", leastLevels);
    }

    private Trees.Shape build(Engine engine, String nodes, String deleted, int leastLevels) {
        String flagged = "SELECT *, %s AS is_deleted FROM (%s)".formatted(deleted, nodes);
        return Trees.build(engine, "units", new Position("starwright.yaml", 3), flagged, leastLevels, warnings::add);
    }

    private static long scratchTables(Engine engine) {
        return engine.count("duckdb_tables() WHERE temporary");
    }

    private static String values(String pairs) {
        return "SELECT id, parent, id AS label FROM (VALUES " + pairs + ") pairs(id, parent)";
    }

    private static String numbers(int count, String parent) {
        return "SELECT id, " + parent + " AS parent, 'node' AS label FROM range(" + count + ") numbers(id)";
    }

    private static List<Row> lineFromRoot(Row row, List<Row> rows) {
        List<Row> line = row.get(1) == null || row.number(1) < 0
                ? new ArrayList<>()
                : lineFromRoot(rows.get((int) row.number(1)), rows);
        line.add(row);
        return line;
    }
}
