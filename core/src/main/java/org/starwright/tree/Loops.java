package org.starwright.tree;

import java.util.ArrayList;
import java.util.List;
import org.starwright.engine.Engine;
import org.starwright.engine.Scratch;
import org.starwright.error.Position;
import org.starwright.error.StarwrightException;
import org.starwright.sql.Sql;
import org.starwright.sql.SqlType;

/** Finds and words the loop that keeps some nodes from reaching a root. */
final class Loops {
    private static final int MOST_NAMED = 50;

    private Loops() {}

    /** Spells the loop through the least id that is in one. The nodes must have a loop. */
    static StarwrightException refusal(Engine engine, String object, Position position, String nodes) {
        Scratch members = members(engine, nodes);
        Scratch steps = engine.materialize("tree_loop", """
                SELECT id, parent, %s AS id_text, %s AS parent_text
                FROM (SELECT * FROM %s) node WHERE id IN (SELECT id FROM %s)""".formatted(
                        Sql.cast("id", SqlType.TEXT), Sql.cast("parent", SqlType.TEXT), nodes, members));
        String first = engine.row("SELECT id_text FROM " + steps + " ORDER BY id LIMIT 1")
                .text(0);
        List<String> loop = new ArrayList<>();
        String member = first;
        do {
            loop.add(member);
            member = engine.row("SELECT parent_text FROM %s WHERE id_text = %s".formatted(steps, Sql.literal(member)))
                    .text(0);
        } while (!member.equals(first) && loop.size() < MOST_NAMED);
        engine.release(members);
        engine.release(steps);
        return StarwrightException.data(
                position,
                "The tree of '%s' has a loop, from child to parent: %s -> %s%s"
                        .formatted(
                                object,
                                String.join(" -> ", loop),
                                member.equals(first) ? first + "." : "...",
                                steps.rows() > loop.size() ? " In all, " + steps.rows() + " rows are in loops." : ""),
                loop.size() == 1
                        ? "A root's parent must be empty. Where roots name themselves, derive the 'parent' of 'tree'"
                                + " with nullif(PARENT, KEY)."
                        : "Correct the parent of one of these rows, or leave it empty to make that row a root.");
    }

    /**
     * The ids that are in loops. Each round keeps the nodes that others jump to and doubles the jump, so what hangs
     * under a loop or a root falls away in a logarithmic number of rounds.
     */
    private static Scratch members(Engine engine, String nodes) {
        Scratch jumps = engine.materialize("tree_jumps", "SELECT id, parent AS target FROM " + nodes);
        while (true) {
            Scratch longer = engine.materialize("tree_jumps", """
                    SELECT node.id, above.target
                    FROM %1$s node JOIN %1$s above ON above.id = node.target
                    WHERE node.id IN (SELECT target FROM %1$s)""".formatted(jumps));
            engine.release(jumps);
            if (longer.rows() == jumps.rows()) {
                return longer;
            }
            jumps = longer;
        }
    }
}
