package org.starwright.engine.duckdb;

import com.fasterxml.jackson.jr.ob.JSON;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.starwright.engine.Engine;
import org.starwright.engine.EngineException;
import org.starwright.engine.Origin;
import org.starwright.engine.SqlParser;
import org.starwright.engine.TableName;
import org.starwright.sql.Sql;

/** Reads users' SQL through DuckDB's own parser, which gives its syntax tree as JSON. */
final class DuckDbParser implements SqlParser {
    private static final Set<String> UNREPEATABLE =
            Set.of("random", "rand", "randn", "uuid", "uuidv4", "uuidv7", "gen_random_uuid", "nextval", "error");

    private static final Pattern OUTSIDE = Pattern.compile(
            "read_(csv|json|ndjson|parquet|text|blob).*|parquet_scan|glob|now|today|current_(date|time|timestamp)|localtime(stamp)?");

    private static final String SELECT = "SELECT ";
    private static final String NAME = "(?:\"(?:[^\"]|\"\")*+\"|'[^']*+'|[\\w$[^\\x00-\\x7F]]++)";
    private static final Pattern DOTTED_NAME = Pattern.compile(NAME + "(?:\\s*\\.\\s*" + NAME + ")*");
    private static final Pattern STATEMENT_END = Pattern.compile(";[;\\s]*+(?:--[^\\n']*+\\s*+)*+$");

    private final Engine engine;
    private final Map<String, String> trees = new HashMap<>();

    DuckDbParser(Engine engine) {
        this.engine = engine;
    }

    @Override
    public Expression expression(String sql) {
        // Parsed both bare and enclosed, so that neither a second clause nor a stray bracket passes for an expression.
        parse(SELECT + sql);
        Map<String, Object> tree = parse(SELECT + Sql.enclosed(sql));
        Set<List<String>> columns = new LinkedHashSet<>();
        Set<String> lambdaParameters = new HashSet<>();
        Set<Object> classes = new HashSet<>();
        Set<Object> functions = new HashSet<>();
        visit(tree, node -> {
            classes.add(node.getOrDefault("class", ""));
            functions.add(lower(node.get("function_name")));
            if (node.get("column_names") instanceof List<?> parts) {
                columns.add(parts.stream().map(DuckDbParser::lower).toList());
            }
            if ("LAMBDA_KEYWORD".equals(node.get("syntax_type"))) {
                visit(node.get("lhs"), parameter -> {
                    if (parameter.get("column_names") instanceof List<?> parts) {
                        lambdaParameters.add(lower(parts.get(0)));
                    }
                });
            }
        });
        columns.removeIf(parts -> lambdaParameters.contains(parts.get(0)));
        boolean repeatable = Collections.disjoint(functions, UNREPEATABLE) && !classes.contains("SUBQUERY");
        return new Expression(columns, tablesOf(tree), classes.contains("WINDOW"), repeatable);
    }

    @Override
    public List<Equality> equalities(String expression) {
        return new SyntaxNode(parse(SELECT + expression))
                .walk()
                .filter(node -> node.text("type").equals("compare_equal"))
                .flatMap(node -> reference(expression, node.get("left"))
                        .flatMap(left ->
                                reference(expression, node.get("right")).map(right -> new Equality(left, right)))
                        .stream())
                .toList();
    }

    private static Optional<Reference> reference(String expression, SyntaxNode column) {
        if (!column.text("class").equals("column_ref") || !(column.content() instanceof Map<?, ?> fields)) {
            return Optional.empty();
        }
        int start = place(SELECT + expression, node(fields)) - SELECT.length();
        Matcher name = DOTTED_NAME.matcher(expression).region(start, expression.length());
        return name.lookingAt()
                ? Optional.of(new Reference(column.texts("column_names"), start, name.end()))
                : Optional.empty();
    }

    @Override
    public Set<TableName> tables(String query) {
        return tablesOf(parse(query));
    }

    @Override
    public String redirect(String query, Map<TableName, TableName> replacements) {
        NavigableMap<Integer, String> edits = new TreeMap<>();
        visitTables(parse(query), Set.of(), (table, node) -> {
            TableName replacement = replacements.get(table);
            if (replacement != null && !replacement.equals(table)) {
                edits.put(
                        place(query, node),
                        replacement + (lower(node.get("alias")).isEmpty() ? " AS " + Sql.name(table.name()) : ""));
            }
        });
        return STATEMENT_END.matcher(replaceNames(query, edits)).replaceFirst("");
    }

    @Override
    public String substitute(String expression, Map<String, String> columns) {
        String query = SELECT + expression;
        NavigableMap<Integer, String> edits = new TreeMap<>();
        visit(parse(query), node -> {
            if (node.get("column_names") instanceof List<?> parts
                    && parts.size() == 1
                    && columns.containsKey(lower(parts.get(0)))) {
                edits.put(place(query, node), columns.getOrDefault(lower(parts.get(0)), ""));
            }
        });
        return replaceNames(query, edits).substring(SELECT.length());
    }

    /** Where a node starts in the text. The parser counts bytes. */
    private static int place(String query, Map<String, Object> node) {
        int bytes = ((Number) node.getOrDefault("query_location", 0)).intValue();
        return new String(query.getBytes(StandardCharsets.UTF_8), 0, bytes, StandardCharsets.UTF_8).length();
    }

    /** Changes only the names at these places, so that the rest stays as the user wrote it. */
    private static String replaceNames(String query, NavigableMap<Integer, String> edits) {
        StringBuilder text = new StringBuilder(query);
        edits.descendingMap().forEach((start, replacement) -> {
            Matcher name = DOTTED_NAME.matcher(query).region(start, query.length());
            if (name.lookingAt()) {
                text.replace(start, name.end(), replacement);
            }
        });
        return text.toString();
    }

    @Override
    public boolean isVolatile(String query) {
        Set<String> names = new HashSet<>();
        visit(
                parse(query),
                node -> names.add(lower(
                        node.get("column_names") instanceof List<?> parts ? parts.get(0) : node.get("function_name"))));
        return names.stream()
                .anyMatch(name ->
                        UNREPEATABLE.contains(name) || OUTSIDE.matcher(name).matches());
    }

    @Override
    public List<Origin> origins(String query, Function<TableName, List<Origin>> tables) {
        return DuckDbOrigins.of(new SyntaxNode(parse(query)), tables);
    }

    private static Set<TableName> tablesOf(Map<String, Object> tree) {
        Set<TableName> tables = new LinkedHashSet<>();
        visitTables(tree, Set.of(), (table, node) -> tables.add(table));
        return tables;
    }

    private Map<String, Object> parse(String query) {
        String json = trees.computeIfAbsent(
                query,
                text -> engine.row("SELECT json_serialize_sql(%s)".formatted(Sql.literal(text)))
                        .text(0));
        try {
            Map<String, Object> tree = JSON.std.mapFrom(json);
            if (tree.get("error_message") instanceof String message) {
                throw new EngineException(message, query, null);
            }
            if (!(tree.get("statements") instanceof List<?> statements) || statements.size() != 1) {
                throw new EngineException("It must be exactly one SELECT.", query, null);
            }
            return tree;
        } catch (IOException e) {
            throw new EngineException("It is nested too deeply.", query, e);
        }
    }

    /** Visits each reference to a table, but not those to a common table expression that is in scope. */
    private static void visitTables(
            @Nullable Object tree, Set<String> hidden, BiConsumer<TableName, Map<String, Object>> visitor) {
        if (tree instanceof List<?> items) {
            items.forEach(item -> visitTables(item, hidden, visitor));
        } else if (tree instanceof Map<?, ?> map) {
            Map<String, Object> node = node(map);
            Set<String> inScope = new HashSet<>(hidden);
            inScope.add(lower(node.get("cte_name")));
            if (node.get("cte_map") instanceof Map<?, ?> with && with.get("map") instanceof List<?> entries) {
                for (Object entry : entries) {
                    visitTables(entry, Set.copyOf(inScope), visitor);
                    inScope.add(lower(((Map<?, ?>) entry).get("key")));
                }
            }
            if ("BASE_TABLE".equals(node.get("type"))) {
                TableName table = new TableName(lower(node.get("schema_name")), lower(node.get("table_name")));
                if (!table.schema().isEmpty() || !hidden.contains(table.name())) {
                    visitor.accept(table, node);
                }
            }
            node.forEach((field, child) -> {
                if (!field.equals("cte_map")) {
                    visitTables(child, inScope, visitor);
                }
            });
        }
    }

    private static void visit(@Nullable Object tree, Consumer<Map<String, Object>> visitor) {
        if (tree instanceof List<?> items) {
            items.forEach(item -> visit(item, visitor));
        } else if (tree instanceof Map<?, ?> map) {
            visitor.accept(node(map));
            map.values().forEach(child -> visit(child, visitor));
        }
    }

    @SuppressWarnings("unchecked") // The keys of a JSON object are strings.
    private static Map<String, Object> node(Map<?, ?> map) {
        return (Map<String, Object>) map;
    }

    private static String lower(@Nullable Object text) {
        return text == null ? "" : text.toString().toLowerCase(Locale.ROOT);
    }
}
