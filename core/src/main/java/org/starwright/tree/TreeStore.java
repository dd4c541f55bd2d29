package org.starwright.tree;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.starwright.engine.TableName;
import org.starwright.model.ObjectKind;
import org.starwright.model.Tree;
import org.starwright.plan.Catalog;
import org.starwright.plan.Dataset;
import org.starwright.row.RunContext;
import org.starwright.sql.Column;
import org.starwright.sql.Sql;
import org.starwright.sql.SqlType;
import org.starwright.state.ObjectState;
import org.starwright.state.StoredColumn;
import org.starwright.state.TableWriter;
import org.starwright.store.Structure;
import org.starwright.store.UnknownMember;

/** Gives a keyed table or a dimension its tree's columns and closure, from the rows as they are now stored. */
public final class TreeStore {
    /** The detail of a state that names its closure table. */
    public static final String CLOSURE = "closure";

    private static final Pattern LEVEL = Pattern.compile("(?i)\\blevel_(\\d\\d?)\\b");
    private static final List<String> CLOSURE_COLUMNS = List.of("ancestor", "descendant", "distance");

    private final RunContext context;
    private final Dataset dataset;
    private final ObjectState state;

    public TreeStore(RunContext context, Dataset dataset, ObjectState state) {
        this.context = context;
        this.dataset = dataset;
        this.state = state;
    }

    public static TableName closureOf(String object) {
        return TableName.of(Tree.closureOf(object));
    }

    public void store(Tree tree) {
        String key = dataset.key().get(0);
        String parent = tree.parent().text();
        String label = tree.label().text();
        List<String> deleted =
                Stream.of("is_deleted").filter(dataset::generates).toList();
        // A parent that cannot be a key is missing like any other, so it must not turn into null.
        SqlType idType = state.type(parent)
                .widest(state.type(key))
                .filter(type -> type.equals(state.type(key)) || state.type(key).is(SqlType.Kind.DECIMAL))
                .orElse(SqlType.TEXT);
        String id = context.convert(Sql.qualified("t", key), state.type(key), idType);
        String nodes = "SELECT %s AS id, %s AS parent, %s AS label, %s AS is_deleted FROM (%s) t"
                .formatted(
                        id,
                        context.convert(Sql.name(parent), state.type(parent), idType),
                        context.convert(Sql.name(label), state.type(label), SqlType.TEXT),
                        Sql.any(deleted, Sql::name),
                        context.stored(state)
                                .select(Stream.concat(Stream.of(key, parent, label), deleted.stream())
                                        .toList()));
        if (dataset.ignoresCase() && idType.is(SqlType.Kind.TEXT)) {
            nodes =
                    "WITH n AS (%s) SELECT n.id, coalesce(p.id, n.parent) AS parent, n.label, n.is_deleted FROM n LEFT JOIN n p ON lower(p.id) = lower(n.parent)"
                            .formatted(nodes);
        }
        Trees.Shape shape = Trees.build(
                context.engine(),
                dataset.name(),
                tree.parent().position(),
                nodes,
                Math.max(levelsNamed(), context.settings().prune() ? 1 : levelsStored()),
                context::warn);
        List<String> columns = addColumns(shape.levels());
        context.writer(state)
                .update(
                        state.identity,
                        columns,
                        "(SELECT %s, %s FROM %s t JOIN %s n ON n.id = %s WHERE NOT %s)"
                                .formatted(
                                        Sql.qualified("t", state.identity),
                                        Sql.qualified("n", columns),
                                        state.tableName(),
                                        shape.nodes(),
                                        id,
                                        Sql.same("t", "n", columns)));
        storeClosure(
                "(SELECT %s AS ancestor, %s AS descendant, distance FROM %s)"
                        .formatted(
                                context.convert("ancestor", idType, state.type(key)),
                                context.convert("descendant", idType, state.type(key)),
                                shape.closure()),
                state.type(key));
        context.engine().release(shape.nodes());
        context.engine().release(shape.closure());
    }

    /** Whether a stored tree lacks a level that the model names, or has one to prune, though its rows stay the same. */
    public boolean needsOtherLevels() {
        int stored = levelsStored();
        int named = levelsNamed();
        if (stored <= named || !context.settings().prune()) {
            return stored < named;
        }
        return stored
                > context.engine()
                        .row("SELECT max(depth) FROM " + state.tableName())
                        .number(0);
    }

    private int levelsStored() {
        return (int) state.columns.stream()
                .filter(column -> column.role() == StoredColumn.Role.GENERATED
                        && column.name().startsWith("level_"))
                .count();
    }

    /** The deepest level that a reader of the tree names. It exists even while the tree is shallower, or not yet read. */
    private int levelsNamed() {
        Catalog catalog = context.catalog();
        return catalog.names().stream()
                .filter(name ->
                        !name.equals(dataset.name()) && catalog.needs(name).contains(dataset.name()))
                .flatMap(name ->
                        LEVEL.matcher(catalog.owner(name).header().signature()).results())
                .mapToInt(level -> Integer.parseInt(level.group(1)))
                .max()
                .orElse(1);
    }

    private List<String> addColumns(int levels) {
        List<StoredColumn> tree = Stream.concat(
                        Stream.of(
                                new Column("depth", SqlType.INTEGER),
                                new Column("path", SqlType.TEXT),
                                new Column("is_leaf", SqlType.BOOLEAN)),
                        IntStream.rangeClosed(1, levels).mapToObj(level -> new Column("level_" + level, SqlType.TEXT)))
                .map(column -> StoredColumn.generated(column.name(), column.type(), StoredColumn.Place.TABLE))
                .toList();
        Stream<StoredColumn> others = state.columns.stream()
                .filter(column -> column.role() != StoredColumn.Role.RETIRED && !Dataset.isTreeColumn(column.name()));
        if (new Structure(context, state)
                        .apply(Stream.concat(others, tree.stream()).toList(), state.links)
                && dataset.is(ObjectKind.DIMENSION)) {
            UnknownMember.write(context, state);
        }
        return tree.stream().map(StoredColumn::name).toList();
    }

    private void storeClosure(String pairs, SqlType key) {
        TableName name = closureOf(state.name);
        TableWriter closure = context.journal().writer(state.name, name);
        if (closure.exists() && key.sql().equals(state.details.get(CLOSURE))) {
            closure.synchronize(CLOSURE_COLUMNS.subList(0, 2), CLOSURE_COLUMNS, pairs);
            return;
        }
        closure.create(List.of(
                new Column("ancestor", key), new Column("descendant", key), new Column("distance", SqlType.INTEGER)));
        closure.insert(CLOSURE_COLUMNS.subList(0, 2), CLOSURE_COLUMNS, pairs);
        context.restructured("Create " + name.name() + ".");
        state.details.put(CLOSURE, key.sql());
    }
}
