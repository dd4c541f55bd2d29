package org.starwright.model.read;

import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.starwright.model.Relation;
import org.starwright.model.shape.Key;
import org.starwright.model.shape.Shapes;
import org.starwright.model.shape.Value;

/** Reads {@code relations}. */
final class RelationReader {
    private static final String SIDE = "([^.()>]++)\\.(?:\\(([^()]++)\\)\\s*|([^(),>]+))";
    private static final Pattern RELATION = Pattern.compile(SIDE + "->" + SIDE);

    static final Key RELATIONS = new Key(
            "relations",
            Shapes.listOf(Shapes.TEXT),
            "How objects join, for lookups without match: a.x -> b.y, or a.(x, y) -> b.(p, q).");

    private RelationReader() {}

    static Relation read(Value value) {
        Matcher parts = RELATION.matcher(value.name());
        if (!parts.matches()) {
            throw value.error(
                    "'" + value.shown() + "' is not a relation.",
                    "Write orders.customer_id -> customers.id, or \"a.(x, y) -> b.(p, q)\" in quotes.");
        }
        List<String> from = columns(value, parts, 2);
        List<String> to = columns(value, parts, 5);
        if (from.size() != to.size()) {
            throw value.error(
                    "The sides of '" + value.shown() + "' differ in their number of columns.", "Pair them one to one.");
        }
        return new Relation(
                value.part(parts.group(1)).object().text(),
                from,
                value.part(parts.group(4)).object().text(),
                to,
                value.position());
    }

    private static List<String> columns(Value value, Matcher parts, int listGroup) {
        String typed = parts.group(parts.group(listGroup) == null ? listGroup + 1 : listGroup);
        return Arrays.stream(typed.split(",", -1))
                .map(name -> value.part(name).column().text())
                .toList();
    }
}
