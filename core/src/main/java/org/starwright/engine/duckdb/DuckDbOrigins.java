package org.starwright.engine.duckdb;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.starwright.engine.Origin;
import org.starwright.engine.TableName;

/**
 * Traces a SELECT's columns through its syntax tree. What it does not understand counts as made of all that it could read.
 * DuckDB writes the tree in the format of the file that is open, so some nodes have two forms.
 */
final class DuckDbOrigins {
    /** The fields of a node whose expressions choose or sort. */
    private static final Set<String> CHOOSING =
            Set.of("when_expr", "filter", "filter_expr", "order_bys", "orders", "arg_orders", "partitions");

    /** The classes and functions that give a truth value or a reckoned number. */
    private static final Pattern RECKONING =
            Pattern.compile("comparison|conjunction|between|sum|avg|mean|[-+*/%]|//|!?~~\\*?");

    private static final Pattern KEEPING = Pattern.compile("cast|collate|[lr]?trim|lower|upper");
    private static final Pattern BY_ANOTHER_ARGUMENT = Pattern.compile("arg_?(min|max).*|(min|max)_by");

    private final Function<TableName, List<Origin>> tables;

    /** The cells that the joins and conditions seen so far make equal. */
    private final List<Set<Origin.Cell>> equal = new ArrayList<>();

    /**
     * What a FROM clause offers.
     *
     * @param columns as {@code *} gives them
     */
    private record Rows(List<Origin> columns, Map<String, List<Origin>> byAlias) {
        static final Rows NONE = new Rows(List.of(), Map.of());
    }

    /** What names can stand for. A common table expression is traced anew at each mention. */
    private record Scope(
            Map<String, Supplier<List<Origin>>> common,
            Rows rows,
            @Nullable Scope outer) {
        Scope with(Rows inner) {
            return new Scope(common, inner, this);
        }
    }

    private DuckDbOrigins(Function<TableName, List<Origin>> tables) {
        this.tables = tables;
    }

    static List<Origin> of(SyntaxNode tree, Function<TableName, List<Origin>> tables) {
        DuckDbOrigins tracer = new DuckDbOrigins(tables);
        return tracer.query(tree.list("statements").get(0).get("node"), new Scope(Map.of(), Rows.NONE, null)).stream()
                .map(column -> column.copying(tracer.withEquals(column.copies())))
                .toList();
    }

    private Set<Origin.Cell> withEquals(Set<Origin.Cell> cells) {
        Set<Origin.Cell> all = new LinkedHashSet<>(cells);
        for (int size = 0; size < all.size(); ) {
            size = all.size();
            equal.stream().filter(group -> !Collections.disjoint(group, all)).forEach(all::addAll);
        }
        return all;
    }

    private List<Origin> query(SyntaxNode node, Scope outer) {
        Scope scope = withCommonTables(node, outer);
        return switch (node.text("type")) {
            case "select_node" -> select(node, scope);
            case "set_operation_node" ->
                combine(
                        node.text("setop_type"),
                        (node.list("children").isEmpty()
                                        ? List.of(node.get("left"), node.get("right"))
                                        : node.list("children"))
                                .stream().map(child -> query(child, scope)).toList());
            default -> untraced(node, scope);
        };
    }

    private Scope withCommonTables(SyntaxNode node, Scope outer) {
        Scope scope = outer;
        for (SyntaxNode entry : node.get("cte_map").list("map")) {
            Scope earlier = scope;
            SyntaxNode table = entry.get("value");
            SyntaxNode body = table.get("query_node").content() == null
                    ? table.get("query").get("node")
                    : table.get("query_node");
            scope = defining(scope, entry.text("key"), () -> renamed(query(body, earlier), table.texts("aliases")));
        }
        return defining(scope, node.text("cte_name"), List::of);
    }

    private static Scope defining(Scope scope, String name, Supplier<List<Origin>> table) {
        Map<String, Supplier<List<Origin>>> common = new HashMap<>(scope.common());
        common.put(name, table);
        return new Scope(common, scope.rows(), scope.outer());
    }

    /** Such as a PIVOT, a table function or a recursion. */
    private List<Origin> untraced(SyntaxNode node, Scope scope) {
        List<Origin> all = new ArrayList<>();
        node.walk().forEach(part -> {
            if (part.text("type").equals("base_table")) {
                all.addAll(table(part, scope));
            } else if (part.text("class").equals("column_ref")) {
                all.add(column(part.texts("column_names"), scope));
            }
        });
        return asOne(all);
    }

    private static List<Origin> asOne(List<Origin> columns) {
        return List.of(Origin.computed(columns).named(Origin.ANY).asMixed());
    }

    private static boolean areCounted(List<Origin> columns) {
        return columns.stream().noneMatch(column -> column.name().equals(Origin.ANY));
    }

    private static List<Origin> renamed(List<Origin> columns, List<String> names) {
        return !names.isEmpty() && !areCounted(columns)
                ? asOne(columns)
                : IntStream.range(0, columns.size())
                        .mapToObj(index ->
                                index < names.size() ? columns.get(index).named(names.get(index)) : columns.get(index))
                        .toList();
    }

    private static List<Origin> combine(String operation, List<List<Origin>> branches) {
        if (operation.equals("except")) {
            return branches.get(0);
        }
        boolean byName = operation.equals("union_by_name");
        if (!branches.stream()
                .allMatch(branch -> areCounted(branch)
                        && (byName || branch.size() == branches.get(0).size()))) {
            return asOne(branches.stream().flatMap(List::stream).toList());
        }
        Map<Object, List<Origin>> places = new LinkedHashMap<>();
        for (List<Origin> branch : branches) {
            for (int index = 0; index < branch.size(); index++) {
                places.computeIfAbsent(byName ? branch.get(index).name() : index, place -> new ArrayList<>())
                        .add(branch.get(index));
            }
        }
        return places.values().stream()
                .map(parts -> Origin.each(parts).asMixed())
                .toList();
    }

    private List<Origin> select(SyntaxNode node, Scope outer) {
        Rows rows = from(node.get("from_table"), outer);
        noteEqualities(node.get("where_clause"), outer.with(rows));
        List<Origin> columns = new ArrayList<>();
        // A column may name one that stands before it.
        Scope scope = outer.with(new Rows(columns, Map.of())).with(rows);
        for (SyntaxNode item : node.list("select_list")) {
            if (item.text("class").equals("star") && item.get("expr").content() == null) {
                columns.addAll(star(item, scope));
            } else {
                Origin column = expression(item, scope);
                boolean several = item.walk()
                        .anyMatch(part -> part.text("class").equals("star")
                                && part.get("expr").content() != null);
                columns.add(
                        several
                                ? column.named(Origin.ANY)
                                : item.text("alias").isEmpty() ? column : column.named(item.text("alias")));
            }
        }
        return columns;
    }

    private List<Origin> star(SyntaxNode star, Scope scope) {
        String table = star.text("relation_name");
        List<Origin> columns = new ArrayList<>(
                table.isEmpty()
                        ? scope.rows().columns()
                        : scope.rows().byAlias().getOrDefault(table, asOne(List.of(column(List.of(table), scope)))));
        columns.removeIf(column -> star.texts("exclude_list").contains(column.name()));
        for (SyntaxNode replaced : star.list("replace_list")) {
            Origin value = expression(replaced.get("value"), scope).named(replaced.text("key"));
            if (!areCounted(columns)) {
                columns.add(0, value);
            }
            columns.replaceAll(column -> column.name().equals(value.name()) ? value : column);
        }
        for (SyntaxNode renamed : star.list("rename_list")) {
            columns.replaceAll(column -> column.name().equals(renamed.get("key").text("column"))
                    ? column.named(renamed.text("value"))
                    : column);
        }
        for (SyntaxNode excluded : star.list("qualified_exclude_list")) {
            scope.rows().byAlias().getOrDefault(excluded.text("table"), List.of()).stream()
                    .filter(column -> column.name().equals(excluded.text("column")))
                    .forEach(columns::remove);
        }
        return columns;
    }

    private Rows from(SyntaxNode node, Scope scope) {
        if (node.text("type").equals("join")) {
            return join(node, scope);
        }
        List<Origin> columns = renamed(
                switch (node.text("type")) {
                    case "empty" -> List.of();
                    case "base_table" -> table(node, scope);
                    case "subquery" -> query(node.get("subquery").get("node"), scope);
                    default -> untraced(node, scope);
                },
                node.texts("column_name_alias"));
        return new Rows(columns, Map.of(node.text(node.text("alias").isEmpty() ? "table_name" : "alias"), columns));
    }

    private List<Origin> table(SyntaxNode node, Scope scope) {
        TableName name = new TableName(node.text("schema_name"), node.text("table_name"));
        Supplier<List<Origin>> common = name.schema().isEmpty() ? scope.common().get(name.name()) : null;
        return common == null ? tables.apply(name) : common.get();
    }

    private Rows join(SyntaxNode node, Scope scope) {
        Rows left = from(node.get("left"), scope);
        if (node.text("join_type").matches("semi|anti")) {
            return left;
        }
        Rows right = from(node.get("right"), scope.with(left));
        List<Origin> columns = new ArrayList<>(left.columns());
        for (Origin column : right.columns()) {
            int partner = left.columns().stream().map(Origin::name).toList().indexOf(column.name());
            if (partner >= 0
                    && (node.text("ref_type").equals("natural")
                            || node.texts("using_columns").contains(column.name()))) {
                noteEqual(columns.get(partner), column);
                columns.set(partner, Origin.each(List.of(columns.get(partner), column)));
            } else {
                columns.add(column);
            }
        }
        Map<String, List<Origin>> byAlias = new HashMap<>(left.byAlias());
        byAlias.putAll(right.byAlias());
        Rows joined = new Rows(columns, byAlias);
        noteEqualities(node.get("condition"), scope.with(joined));
        return joined;
    }

    private void noteEqualities(SyntaxNode condition, Scope scope) {
        if (condition.text("type").equals("conjunction_and")) {
            condition.list("children").forEach(part -> noteEqualities(part, scope));
        } else if (condition.text("type").matches("compare_(equal|not_distinct_from)")) {
            noteEqual(expression(condition.get("left"), scope), expression(condition.get("right"), scope));
        }
    }

    private void noteEqual(Origin one, Origin other) {
        if (!one.copies().isEmpty() && !other.copies().isEmpty()) {
            equal.add(Origin.each(List.of(one, other)).copies());
        }
    }

    private Origin expression(SyntaxNode node, Scope scope) {
        String function = node.text("function_name");
        String kind = function.isEmpty() ? node.text("class") : function;
        if (kind.equals("column_ref")) {
            List<String> parts = node.texts("column_names");
            return column(parts, scope).named(parts.get(parts.size() - 1));
        }
        if (kind.matches("star|positional_reference")) {
            return Origin.computed(scope.rows().columns());
        }
        if (kind.equals("subquery")) {
            List<Origin> columns = query(node.get("subquery").get("node"), scope);
            return node.text("subquery_type").equals("scalar") && columns.size() == 1
                    ? columns.get(0).named("")
                    : Origin.computed(Stream.concat(columns.stream(), operands(node.get("child"), scope))
                                    .toList())
                            .withoutValues();
        }
        List<Origin> operands = new ArrayList<>();
        // In name.lower() the column stands where a schema would.
        List<String> path = Stream.of("catalog", "schema")
                .map(node::text)
                .filter(part -> !part.matches("|main"))
                .toList();
        if (!function.isEmpty() && !path.isEmpty()) {
            operands.add(column(path, scope));
        }
        operandsWithin(node, scope).forEach(operands::add);
        Origin result = apply(node.text("type").equals("operator_coalesce") ? "coalesce" : kind, operands);
        return node.text("class").equals("window") ? result.asMixed() : result;
    }

    private Origin apply(String operation, List<Origin> operands) {
        Origin result = Origin.computed(operands);
        if (operands.isEmpty() || operation.equals("count")) {
            return Origin.computed(List.of());
        }
        if (operands.size() == 1 && KEEPING.matcher(operation).matches()) {
            return result.copying(operands.get(0).copies());
        }
        if (operation.equals("coalesce")) {
            Set<Origin.Cell> common = withEquals(operands.get(0).copies());
            operands.forEach(operand -> common.retainAll(withEquals(operand.copies())));
            return result.copying(common);
        }
        if (BY_ANOTHER_ARGUMENT.matcher(operation).matches()) {
            return Origin.computed(List.of(
                    result.withoutValues(),
                    Origin.computed(operands.stream()
                            .filter(operand -> !operand.values().isEmpty())
                            .limit(1)
                            .toList())));
        }
        return RECKONING.matcher(operation).matches() ? result.withoutValues() : result;
    }

    private Stream<Origin> operands(SyntaxNode node, Scope scope) {
        return node.text("class").isEmpty() ? operandsWithin(node, scope) : Stream.of(expression(node, scope));
    }

    private Stream<Origin> operandsWithin(SyntaxNode node, Scope scope) {
        return node.fields().isEmpty()
                ? node.parts().stream().flatMap(part -> operands(part, scope))
                : node.fields().stream()
                        .filter(field -> !field.equals("type_expr"))
                        .flatMap(field -> operands(node.get(field), scope)
                                .map(operand -> CHOOSING.contains(field) ? operand.withoutValues() : operand));
    }

    /** What a name stands for: a table's column, a column or a field of one, or a table's whole row. */
    private static Origin column(List<String> parts, Scope innermost) {
        List<Origin> unnamed = new ArrayList<>();
        for (Scope scope = innermost; scope != null; scope = scope.outer()) {
            Rows rows = scope.rows();
            for (int table = 0; table < Math.min(2, parts.size() - 1); table++) {
                List<Origin> columns = rows.byAlias().get(parts.get(table));
                if (columns != null) {
                    return part(Origin.find(columns, parts.get(table + 1)::equals), parts.size() > table + 2);
                }
            }
            Origin found = Origin.find(rows.columns(), parts.get(0)::equals);
            if (!found.name().isEmpty()) {
                return part(found, parts.size() > 1);
            }
            if (rows.byAlias().containsKey(parts.get(0))) {
                return Origin.computed(rows.byAlias().getOrDefault(parts.get(0), List.of()));
            }
            rows.columns().stream()
                    .filter(column -> column.name().equals(Origin.ANY))
                    .forEach(unnamed::add);
        }
        return Origin.computed(unnamed);
    }

    private static Origin part(Origin column, boolean isField) {
        return isField ? column.copying(Set.of()) : column;
    }
}
