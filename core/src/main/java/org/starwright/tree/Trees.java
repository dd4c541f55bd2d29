package org.starwright.tree;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.starwright.engine.Engine;
import org.starwright.engine.Row;
import org.starwright.engine.Scratch;
import org.starwright.error.Position;
import org.starwright.error.StarwrightException;
import org.starwright.sql.Sql;
import org.starwright.sql.SqlType;

/** Works out each node's place in a tree, one level at a time from the roots down. */
public final class Trees {
    /**
     * What a tree adds to its rows. The caller releases both tables.
     *
     * @param nodes {@code id}, {@code depth}, {@code path}, {@code is_leaf} and {@code level_1} to {@code level_N}
     * @param closure {@code ancestor}, {@code descendant} and {@code distance}, with each node paired with itself too
     * @param levels the N of the last level column
     */
    public record Shape(Scratch nodes, Scratch closure, int levels) {}

    /** Each level is a column, and adds a row of the closure for every node below it. */
    public static final int MOST_LEVELS = 100;

    private static final int MOST_ORPHANS_NAMED = 5;

    private final Engine engine;
    private final String object;
    private final Position position;

    private Trees(Engine engine, String object, Position position) {
        this.engine = engine;
        this.object = object;
        this.position = position;
    }

    /**
     * Shapes a tree, or refuses one that loops or is too deep. A deleted node stays under its parent, but changes nothing
     * for the live ones, and is never refused.
     *
     * @param nodes a query with {@code id} (unique, never null), {@code parent} (of the same type), {@code label} and
     *     {@code is_deleted}
     * @param leastLevels the number of level columns to fill even if the tree is not that deep
     */
    public static Shape build(
            Engine engine, String object, Position position, String nodes, int leastLevels, Consumer<String> warnings) {
        Trees tree = new Trees(engine, object, position);
        Scratch linked = tree.link(nodes);
        tree.warnOfOrphans(linked, warnings);
        List<Scratch> levels = tree.descend(linked);
        engine.release(linked);
        int width = Math.max(levels.size(), leastLevels);
        Shape shape = new Shape(tree.nodes(levels, width), tree.closure(levels), width);
        levels.forEach(engine::release);
        return shape;
    }

    private Scratch link(String nodes) {
        Scratch given = engine.materialize("tree_rows", nodes);
        Scratch linked = engine.materialize("tree_links", """
                WITH parents AS (
                    SELECT parent, bool_or(is_deleted) AS of_deleted, bool_or(NOT is_deleted) AS of_live
                    FROM %1$s GROUP BY parent
                )
                SELECT node.id, node.parent, coalesce(node.label, %2$s) AS label, node.is_deleted,
                       above.id IS NULL OR (above.is_deleted AND NOT node.is_deleted) AS is_root,
                       parents.parent IS NOT NULL AS is_parent,
                       NOT coalesce(CASE WHEN node.is_deleted THEN of_deleted ELSE of_live END, false) AS is_leaf
                FROM %1$s node
                LEFT JOIN %1$s above ON above.id = node.parent
                LEFT JOIN parents ON parents.parent = node.id""".formatted(given, Sql.cast("node.id", SqlType.TEXT)));
        engine.release(given);
        return linked;
    }

    private void warnOfOrphans(Scratch linked, Consumer<String> warnings) {
        String orphans = linked + " WHERE is_root AND parent IS NOT NULL AND NOT is_deleted";
        long count = engine.count(orphans);
        if (count > 0) {
            List<Row> first = engine.query(
                    "SELECT id, parent FROM %s ORDER BY id LIMIT %s".formatted(orphans, MOST_ORPHANS_NAMED));
            warnings.accept("%s: In the tree of '%s', %s: %s%s"
                    .formatted(
                            position,
                            object,
                            count == 1
                                    ? "1 row has a missing parent and becomes a root"
                                    : count + " rows have a missing parent and become roots",
                            Sql.list(first, row -> "'%s' (parent '%s')".formatted(row.text(0), row.text(1))),
                            count > first.size() ? ", ..." : "."));
        }
    }

    /** The nodes of each depth. There is always a first level, though it may be empty. */
    private List<Scratch> descend(Scratch linked) {
        List<Scratch> levels = new ArrayList<>();
        Scratch level = engine.materialize("tree_level", "SELECT * FROM " + linked + " WHERE is_root");
        long reached = 0;
        do {
            levels.add(level);
            reached += level.rows();
            level = engine.materialize("tree_level", """
                    SELECT node.* FROM %s node
                    WHERE NOT is_root AND node.parent IN (SELECT id FROM %s WHERE is_parent)""".formatted(linked, level));
        } while (!level.isEmpty() && levels.size() < MOST_LEVELS);
        try {
            if (reached < linked.rows()) {
                rootUnreached(linked, levels, level);
            }
            return levels;
        } catch (StarwrightException refusal) {
            engine.release(linked);
            levels.forEach(engine::release);
            throw refusal;
        } finally {
            engine.release(level);
        }
    }

    /** Deleted nodes that loop or lie too deep become roots, since their source can no longer mend them. */
    private void rootUnreached(Scratch linked, List<Scratch> levels, Scratch belowLimit) {
        if (engine.count(live(belowLimit.name())) > 0) {
            throw tooDeep(live(belowLimit.name()));
        }
        String unreached = "(SELECT node.* FROM %s node ANTI JOIN (%s) reached ON reached.id = node.id) unreached"
                .formatted(
                        linked,
                        levels.stream()
                                .map(level -> "SELECT id FROM " + level)
                                .collect(Collectors.joining(" UNION ALL ")));
        if (engine.count(live(unreached)) > 0) {
            throw Loops.refusal(engine, object, position, live(linked.name()));
        }
        Scratch roots = engine.materialize("tree_level", """
                SELECT id, label, is_parent, is_leaf FROM %s
                UNION ALL SELECT id, label, false, true FROM %s""".formatted(levels.get(0), unreached));
        engine.release(levels.set(0, roots));
    }

    private static String live(String nodes) {
        return nodes + " WHERE NOT is_deleted";
    }

    private StarwrightException tooDeep(String level) {
        return StarwrightException.data(
                position,
                "The tree of '%s' is deeper than the limit of %s levels: '%s' lies below them."
                        .formatted(
                                object,
                                MOST_LEVELS,
                                engine.row("SELECT min(id) FROM " + level).text(0)),
                "Check that the 'parent' of 'tree' names each row's parent, and not the row before it.");
    }

    private Scratch nodes(List<Scratch> levels, int width) {
        return stack("tree_nodes", levels, (level, depth, parents) -> """
                SELECT node.id, %s AS depth, %s AS path, node.is_leaf, %s
                FROM %s node %s""".formatted(
                        Sql.cast(Integer.toString(depth), SqlType.INTEGER),
                        parents == null ? "node.label" : "above.path || ' / ' || node.label",
                        levelColumns(depth, width),
                        level,
                        parents == null ? "" : "JOIN " + parents + " above ON above.id = node.parent"));
    }

    private static String levelColumns(int depth, int width) {
        return IntStream.rangeClosed(1, width)
                .mapToObj(number -> (number < depth ? "above.level_" + number : "node.label") + " AS level_" + number)
                .collect(Collectors.joining(", "));
    }

    private Scratch closure(List<Scratch> levels) {
        return stack("tree_closure", levels, (level, depth, parents) -> {
            String selves = "SELECT id AS ancestor, id AS descendant, %s AS distance FROM %s node"
                    .formatted(Sql.cast("0", SqlType.INTEGER), level);
            return parents == null ? selves : """
                    %s
                    UNION ALL
                    SELECT above.ancestor, node.id, above.distance + 1
                    FROM %s node JOIN %s above ON above.descendant = node.parent""".formatted(selves, level, parents);
        });
    }

    /** The rows of all levels in one table. On the way only those of parents are kept, since most nodes are leaves. */
    private Scratch stack(String purpose, List<Scratch> levels, LevelQuery query) {
        List<String> queries = new ArrayList<>();
        List<Scratch> kept = new ArrayList<>();
        Scratch parents = null;
        for (int depth = 1; depth <= levels.size(); depth++) {
            Scratch level = levels.get(depth - 1);
            queries.add(query.sql(level.name(), depth, parents));
            if (depth < levels.size()) {
                String inner = "(SELECT * FROM " + level + " WHERE is_parent)";
                parents = engine.materialize(purpose, query.sql(inner, depth, parents));
                kept.add(parents);
            }
        }
        Scratch all = engine.materialize(purpose, String.join("\nUNION ALL\n", queries));
        kept.forEach(engine::release);
        return all;
    }

    /** Derives the rows of one level's nodes from those of their parents, which roots do not have. */
    private interface LevelQuery {
        String sql(String level, int depth, @Nullable Scratch parents);
    }
}
