package org.starwright.erase;

import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.starwright.engine.Engine;
import org.starwright.erase.Holdings.Choice;
import org.starwright.error.StarwrightException;
import org.starwright.model.Dimension;
import org.starwright.model.Located;
import org.starwright.model.Model;
import org.starwright.model.ModelObject;
import org.starwright.plan.Catalog;
import org.starwright.plan.Dataset;
import org.starwright.row.RunContext;
import org.starwright.source.part.Cells;
import org.starwright.sql.Sql;
import org.starwright.sql.SqlType;
import org.starwright.state.Change;
import org.starwright.state.ChangeRecords;
import org.starwright.state.ObjectState;
import org.starwright.state.StoredColumn;

/** Erases one member, inside the caller's transaction. */
public final class Eraser {
    /** A shorter number or date could be anything, so it is only erased where it is known to be the member's. */
    private static final int SHORTEST_TELLING_NUMBER = 7;

    private final RunContext context;
    private final Catalog catalog;
    private final Engine engine;
    private final List<Change> changes;
    private final Touches touches;
    private final Spread spread;

    public Eraser(RunContext context) {
        this.context = context;
        this.catalog = context.catalog();
        this.engine = context.engine();
        this.changes = ChangeRecords.recordedRuns(engine).stream()
                .flatMap(run -> ChangeRecords.recorded(engine, run).stream())
                .toList();
        this.touches = new Touches(context);
        this.spread = new Spread(context, changes, touches);
    }

    /** The dimension of that name, or an error if it has nothing to erase. */
    public static Dimension dimensionOf(Model model, String name) {
        ModelObject object = model.object(name, null);
        if (!(object instanceof Dimension dimension)) {
            throw StarwrightException.model(
                    object.position(),
                    object.name() + " is no dimension of members.",
                    "'erase' takes a dimension that has 'personal' columns.");
        }
        if (Located.texts(dimension.key()).containsAll(Located.texts(dimension.personal()))) {
            throw StarwrightException.model(
                    object.position(),
                    object.name() + " has no 'personal' columns besides its key, so there is nothing to erase.",
                    "List them, as in personal: [name, email].");
        }
        return dimension;
    }

    public static StarwrightException notLoaded(Dimension dimension) {
        return StarwrightException.data(
                null,
                dimension.name() + " is not in the warehouse, so there is nothing to erase.",
                "Check -p and --env.");
    }

    /** Returns the columns of the users' tables that have lost a value, by object. */
    public Map<String, List<String>> erase(Dimension dimension, List<String> key) {
        Mark own = markOf(dimension, key);
        List<Mark> earlier = Ledger.read(context).stream()
                .filter(mark -> mark.member().equals(own.member()))
                .toList();
        boolean known = !earlier.isEmpty()
                || !spread.holdings(own.dataset()).select(rowsOf(own)).isEmpty();
        SqlTrace trace = new SqlTrace(context);
        Reach reach = Reach.of(
                context,
                trace,
                Stream.of(List.of(own), earlier, KeySpellings.of(context, own))
                        .flatMap(List::stream)
                        .toList());
        List<Mark> marks = reach.holding();
        SqlReaders readers = new SqlReaders(context, spread, trace, reach.all());
        Deliverables deliverables = new Deliverables(context);
        AuditTraces audit = new AuditTraces(context, changes, touches, reach.all());

        Map<Mark, Map<String, Set<String>>> held = new LinkedHashMap<>();
        for (Mark mark : marks) {
            Dataset dataset = catalog.dataset(mark.dataset());
            Map<String, Set<String>> found = blank(mark);
            // What other objects compute from the member's values also tells of other things.
            found.keySet().removeIf(column -> dataset.has(column) && !mark.equals(marks.get(0)));
            audit.blankCells(mark)
                    .forEach((source, cells) -> Lineage.inputsOf(dataset, source)
                            .forEach(column -> found.computeIfAbsent(column, absent -> new TreeSet<>())
                                    .addAll(cells)));
            held.put(mark, found);
        }
        for (Mark mark : reach.computed()) {
            blank(mark);
            audit.blankCells(mark);
        }
        spread.finish();
        Set<String> values = new HashSet<>();
        Set<String> telling = new HashSet<>();
        held.forEach((mark, found) -> {
            found.values().forEach(values::addAll);
            telling.addAll(telling(found, context.states().get(mark.dataset())));
        });
        Set<String> unshared = unshared(marks, telling, true);
        readers.blank(unshared);

        if (!audit.blankRows(telling) && !known && values.isEmpty()) {
            throw StarwrightException.data(
                    null,
                    "%s has no member with %s = '%s'."
                            .formatted(own.dataset(), String.join(", ", own.by()), String.join(", ", key)),
                    "Give the business key as the source has it. Nothing was changed.");
        }
        audit.blankMentions(unshared, unshared(marks, values, false));
        audit.blankMessages(telling);
        Ledger.add(context, reach.seeds());
        touches.record();
        deliverables.record(trace, reach.all(), readers::erasedColumns);
        Leftovers.warn(context);
        warnOfRemains(dimension, unshared);
        return shown();
    }

    private Map<String, Set<String>> blank(Mark mark) {
        return spread.blank(
                mark.dataset(), rowsOf(mark), Lineage.withGenerated(catalog.dataset(mark.dataset()), mark.columns()));
    }

    /** The values that no one else has in the marked columns. */
    private Set<String> unshared(List<Mark> marks, Set<String> values, boolean mentioned) {
        Set<String> unshared = new HashSet<>(values);
        for (Mark mark : marks) {
            // A computed column may still have a copy that is about to go.
            Dataset dataset = catalog.dataset(mark.dataset());
            List<String> columns = mark.columns().stream()
                    .filter(column -> mark.equals(marks.get(0)) || !dataset.has(column))
                    .toList();
            unshared.removeAll(spread.holdings(mark.dataset()).remaining(columns, unshared, mentioned));
        }
        return unshared;
    }

    private Choice rowsOf(Mark mark) {
        return new Choice(mark.by(), types -> Mark.rows(List.of(mark), context, types));
    }

    private Mark markOf(Dimension dimension, List<String> typed) {
        ObjectState state = context.states().get(dimension.name());
        List<String> columns = Located.texts(dimension.key());
        if (!columns.stream().allMatch(state::has)) {
            throw notLoaded(dimension);
        }
        List<String> key =
                typed.size() == 1 && columns.size() > 1 ? List.of(typed.get(0).split(",", -1)) : typed;
        if (key.size() != columns.size()) {
            throw StarwrightException.model(
                    null,
                    "The key of %s is %s, and %s values were given.".formatted(dimension.name(), columns, key.size()),
                    "Give one value for each of its columns, and erase one member at a time.");
        }
        List<String> types =
                columns.stream().map(column -> state.type(column).toString()).toList();
        Mark unmatched = new Mark(
                new Mark.Member(dimension.name(), key, types, dimension.ignoreCase()),
                dimension.name(),
                columns,
                Set.of());
        List<String> matched = IntStream.range(0, key.size())
                .mapToObj(part -> engine.row("SELECT coalesce(%s, typed) FROM (SELECT %s AS typed) k"
                                .formatted(
                                        unmatched.keyText(context, part, "typed", SqlType.TEXT),
                                        Sql.literal(Cells.trim(key.get(part)))))
                        .text(0))
                .toList();
        return new Mark(
                new Mark.Member(dimension.name(), matched, types, dimension.ignoreCase()),
                dimension.name(),
                columns,
                new TreeSet<>(Located.texts(dimension.personal())));
    }

    /** The values that are distinct enough to be looked for in other text. */
    private static Set<String> telling(Map<String, Set<String>> held, ObjectState state) {
        return held.entrySet().stream()
                .flatMap(column -> {
                    boolean isText = state.column(column.getKey())
                            .filter(stored -> stored.type().is(SqlType.Kind.TEXT))
                            .isPresent();
                    return column.getValue().stream()
                            .filter(value -> value.length() >= (isText ? 2 : SHORTEST_TELLING_NUMBER));
                })
                .collect(Collectors.toSet());
    }

    /** What comes from another source is not known to be the member's, so it is left, and pointed out. */
    private void warnOfRemains(Dimension dimension, Set<String> unshared) {
        Located.texts(dimension.personal()).stream()
                .filter(Located.texts(dimension.key())::contains)
                .forEach(column ->
                        context.warn("%s.%s is part of the key, so it stays.".formatted(dimension.name(), column)));
        for (ObjectState state : context.states().all()) {
            for (StoredColumn column : state.columns) {
                if (column.type().is(SqlType.Kind.TEXT)
                        && !spread.holdings(state.name)
                                .remaining(List.of(column.name()), unshared, true)
                                .isEmpty()) {
                    context.warn(
                            "%s.%s has text like an erased value. It is not known to be a copy, so it stays. Look whether it is this person's."
                                    .formatted(state.name, column.name()));
                }
            }
        }
    }

    private Map<String, List<String>> shown() {
        Map<String, List<String>> shown = new TreeMap<>();
        spread.blanked()
                .forEach((object, columns) -> shown.put(
                        object,
                        columns.stream()
                                .map(Lineage::shown)
                                .filter(column -> !column.startsWith("_"))
                                .distinct()
                                .toList()));
        return shown;
    }
}
