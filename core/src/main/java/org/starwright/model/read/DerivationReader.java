package org.starwright.model.read;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.starwright.model.ColumnRef;
import org.starwright.model.Derivation;
import org.starwright.model.shape.Key;
import org.starwright.model.shape.Shapes;
import org.starwright.model.shape.Value;

/** Reads how a column is computed: {@code expr}, {@code lookup} or {@code translate}. */
final class DerivationReader {
    private static final Key EXPR = new Key("expr", Shapes.TEXT, "SQL over other columns.");

    private static final Key TARGET = new Key("lookup", Shapes.TEXT, "The OBJECT.COLUMN whose value to take.");
    private static final Key MATCH = new Key(
            "match",
            Shapes.TEXT.or(Shapes.mapOf(Shapes.TEXT)),
            "This row's columns and the other's that they must equal, or a SQL condition over this and that.");
    private static final Key WHEN = new Key("when", Shapes.TEXT, "A SQL condition on this row.");
    private static final Key WHERE = new Key("where", Shapes.TEXT, "A SQL condition on the other row.");
    private static final Key TAKE = new Key(
            "take",
            Shapes.TEXT,
            "For a lookup with several matches: first, last, sum, count, min, max or avg. For translate: the master's column.");
    private static final Key ORDER_BY = new Key("order_by", Shapes.TEXTS, "The columns that tell first from last.");
    private static final Key AT = new Key("at", Shapes.TEXT, "The time whose version of a member is looked up.");
    private static final List<Key> CANDIDATE_OPTIONS = List.of(MATCH, WHEN, WHERE, TAKE, ORDER_BY, AT);
    private static final Key LOOKUP = new Key(
            "lookup",
            Shapes.TEXT.or(Shapes.listOf(
                    Shapes.TEXT.or(Shapes.fields("candidate", TARGET).with(CANDIDATE_OPTIONS)))),
            "The OBJECT.COLUMN whose value to take, or a list of candidates.");
    private static final Key FIRST =
            new Key("first", Shapes.choice("non_empty", "value"), "Which candidate wins. Default: non_empty.");
    private static final Key REFRESH =
            new Key("refresh", Shapes.FLAG, "false freezes a lookup at the row's first load.");

    private static final Key TRANSLATE = new Key("translate", Shapes.TEXT, "The column whose values to translate.");
    private static final Key DICTIONARY = new Key("dictionary", Shapes.TEXT, "The dictionary that translates.");
    private static final Key SYSTEM = new Key("system", Shapes.TEXT, "SQL that names the source system.");
    private static final Key UNMATCHED = new Key(
            "unmatched",
            Shapes.choice(Derivation.Unmatched.values()),
            "What becomes of a value that the dictionary lacks. Default: keep.");

    static final List<Key> KEYS = List.of(
            EXPR,
            LOOKUP,
            MATCH,
            WHEN,
            WHERE,
            TAKE,
            ORDER_BY,
            AT,
            FIRST,
            REFRESH,
            TRANSLATE,
            DICTIONARY,
            SYSTEM,
            UNMATCHED);

    private DerivationReader() {}

    static @Nullable Derivation read(Value column) {
        Optional<Key> form = column.oneOf(List.of(EXPR, LOOKUP, TRANSLATE));
        if (!column.has(LOOKUP)) {
            column.refuse(
                    List.of(MATCH, WHEN, WHERE, ORDER_BY, AT, FIRST, REFRESH),
                    "needs 'lookup'.",
                    "Add 'lookup: OBJECT.COLUMN', or remove it.");
        }
        if (column.has(TRANSLATE)) {
            return new Derivation.Translate(
                    column.require(TRANSLATE).column(),
                    column.require(DICTIONARY).object(),
                    column.located(SYSTEM),
                    column.column(TAKE),
                    column.choice(UNMATCHED, Derivation.Unmatched.KEEP));
        }
        column.refuse(
                List.of(DICTIONARY, SYSTEM, UNMATCHED), "needs 'translate'.", "Add 'translate: COLUMN', or remove it.");
        if (column.has(LOOKUP)) {
            return new Derivation.Lookup(candidates(column), column.says(FIRST, "value"), column.flag(REFRESH, true));
        }
        column.refuse(List.of(TAKE), "needs 'lookup' or 'translate'.", "Add one, or remove it.");
        return form.isPresent() ? new Derivation.Expression(column.require(EXPR).located()) : null;
    }

    private static List<Derivation.Candidate> candidates(Value column) {
        Value lookup = column.require(LOOKUP);
        if (!lookup.isList()) {
            return List.of(candidate(lookup, column));
        }
        column.refuse(CANDIDATE_OPTIONS, "cannot stand beside a list of candidates.", "Move it into each candidate.");
        if (lookup.items().isEmpty()) {
            throw lookup.error("The list is empty.", "Name at least one candidate.");
        }
        return lookup.items().stream()
                .map(item -> candidate(item.isMap() ? item.require(TARGET) : item, item))
                .toList();
    }

    private static Derivation.Candidate candidate(Value target, Value options) {
        Derivation.Take take = options.find(TAKE)
                .map(value -> value.choice(Derivation.Take.values()))
                .orElse(null);
        boolean ordered = take == Derivation.Take.FIRST || take == Derivation.Take.LAST;
        if (!ordered) {
            options.refuse(List.of(ORDER_BY), "needs 'take: first' or 'take: last'.", "Add one, or remove it.");
        }
        Optional<Value> match = options.find(MATCH);
        if (match.isPresent() && match.get().isMap() && match.get().entries().isEmpty()) {
            throw match.get().error("The map is empty.", "Write { this_column: that_column }.");
        }
        return new Derivation.Candidate(
                columnRef(target),
                options.columnEntries(MATCH).stream()
                        .map(pair -> new Derivation.Pair(
                                pair.name().column(), pair.value().column()))
                        .toList(),
                match.filter(value -> !value.isMap()).map(Value::located).orElse(null),
                options.located(WHEN),
                options.located(WHERE),
                take,
                ordered ? options.require(ORDER_BY).someColumns() : List.of(),
                options.located(AT));
    }

    static ColumnRef columnRef(Value value) {
        String[] parts = value.name().split("\\.", 2);
        if (parts.length < 2 || parts[0].isBlank() || parts[1].isBlank()) {
            throw value.error(
                    "'" + value.shown() + "' is not of the form OBJECT.COLUMN.", "Write it like orders.price.");
        }
        if (parts[0].equalsIgnoreCase("raw") && parts[1].contains(".")) {
            throw value.error(
                    "'" + value.shown() + "' names a raw stage, which only 'from', 'sql' and views can read.",
                    "Make a view over it, and name the view's column.");
        }
        return new ColumnRef(
                value.part(parts[0]).object().text(),
                value.part(parts[1]).column().text(),
                value.position());
    }
}
