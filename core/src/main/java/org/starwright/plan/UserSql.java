package org.starwright.plan;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.starwright.engine.EngineException;
import org.starwright.engine.SqlParser;
import org.starwright.engine.TableName;
import org.starwright.error.Hints;
import org.starwright.error.Position;
import org.starwright.error.StarwrightException;
import org.starwright.model.Derivation;
import org.starwright.model.Located;
import org.starwright.model.Model;
import org.starwright.model.ModelObject;
import org.starwright.model.Tree;
import org.starwright.sql.Sql;

/** Reads the SQL that users write in the model, and words its faults. */
public final class UserSql {
    /** The schema under which SQL finds an object's rows before cleaning. */
    public static final String RAW = "raw";

    private static final Set<String> KEYWORD_VALUES =
            Set.of("current_date", "current_time", "current_timestamp", "localtime", "localtimestamp");
    private static final Pattern BARE_NAME = Pattern.compile("[\\p{L}_][\\p{L}\\p{N}_]*");

    private final Model model;
    private final SqlParser parser;

    public UserSql(Model model, SqlParser parser) {
        this.model = model;
        this.parser = parser;
    }

    /** The expression, safe to build into a larger one. A column's bare name may be a reserved word. */
    public static String text(Located expression) {
        return isColumn(expression.text())
                ? Sql.name(expression.text().toLowerCase(Locale.ROOT))
                : Sql.enclosed(expression.text());
    }

    static boolean isColumn(String text) {
        String lower = text.toLowerCase(Locale.ROOT);
        return BARE_NAME.matcher(text).matches()
                && !KEYWORD_VALUES.contains(lower)
                && !Set.of("true", "false", "null").contains(lower);
    }

    public SqlParser.Expression parse(Located expression, String subject) {
        if (isColumn(expression.text())) {
            return new SqlParser.Expression(
                    Set.of(List.of(expression.text().toLowerCase(Locale.ROOT))), Set.of(), false, true);
        }
        SqlParser.Expression parsed;
        try {
            parsed = parser.expression(expression.text());
        } catch (EngineException e) {
            throw StarwrightException.model(
                    expression.position(),
                    "%s: \"%s\" is not a SQL expression: %s".formatted(subject, expression.text(), e.reason()),
                    "Write text in single quotes, and a column whose name is a reserved word in double quotes.");
        }
        if (!parsed.tables().isEmpty()) {
            throw StarwrightException.model(
                    expression.position(),
                    subject + ": an expression sees only its own row, so it cannot read "
                            + parsed.tables().iterator().next() + ".",
                    "Use a 'lookup' column, or a table with 'sql'.");
        }
        return parsed;
    }

    /** The columns that an expression names. */
    public List<Located> columns(@Nullable Located expression, String subject) {
        if (expression == null) {
            return List.of();
        }
        return parse(expression, subject).columns().stream()
                .map(parts -> parts.get(0))
                .filter(column -> !KEYWORD_VALUES.contains(column))
                .distinct()
                .map(column -> new Located(column, expression.position()))
                .toList();
    }

    /** The columns that a match condition names on one side, {@code this} or {@code that}. */
    public List<Located> side(Located condition, String side, String subject) {
        List<Located> columns = new ArrayList<>();
        for (List<String> parts : parse(condition, subject).columns()) {
            boolean sided = parts.size() > 1 && Set.of("this", "that").contains(parts.get(0));
            if (!sided && !KEYWORD_VALUES.contains(parts.get(0))) {
                throw StarwrightException.model(
                        condition.position(),
                        "%s: 'match' does not say whose column '%s' is.".formatted(subject, String.join(".", parts)),
                        "Write this.COLUMN for the row at hand, and that.COLUMN for the row looked up.");
            }
            if (parts.get(0).equals(side)) {
                columns.add(new Located(parts.get(1), condition.position()));
            }
        }
        return columns;
    }

    /** Two columns that a match condition tests for being equal, and where it names each. */
    public record Equated(Derivation.Pair pair, SqlParser.Reference own, SqlParser.Reference other) {}

    /** Each {@code this.COLUMN = that.COLUMN} in a match condition, whichever way round. */
    public List<Equated> equated(@Nullable Located condition) {
        if (condition == null) {
            return List.of();
        }
        Function<SqlParser.Reference, Located> column =
                named -> new Located(named.parts().get(1), condition.position());
        return parser.equalities(condition.text()).stream()
                .flatMap(sides -> Stream.of(sides, sides.mirrored()))
                .filter(sides -> isOf(sides.left(), "this") && isOf(sides.right(), "that"))
                .map(sides -> new Equated(
                        new Derivation.Pair(column.apply(sides.left()), column.apply(sides.right())),
                        sides.left(),
                        sides.right()))
                .toList();
    }

    private static boolean isOf(SqlParser.Reference column, String side) {
        return column.parts().size() == 2 && column.parts().get(0).equals(side);
    }

    /** What each table of a SELECT stands for: a dataset, view or enumeration, or {@code raw.NAME}. */
    public Map<TableName, String> objects(String query, Position position, String subject) {
        Map<TableName, String> objects = new LinkedHashMap<>();
        try {
            for (TableName table : parser.tables(query)) {
                objects.put(
                        table,
                        objectOf(table)
                                .orElseThrow(() -> StarwrightException.model(
                                        position,
                                        "%s reads %s, which is no object of the model."
                                                .formatted(
                                                        subject,
                                                        table.toString().replace("\"", "")),
                                        Hints.nearest(
                                                table.name(),
                                                model.objects().stream()
                                                        .map(ModelObject::name)
                                                        .toList()))));
            }
        } catch (EngineException e) {
            throw StarwrightException.model(
                    position, subject + ": the SQL is not a SELECT that can be run: " + e.reason(), null);
        }
        return objects;
    }

    private Optional<String> objectOf(TableName table) {
        Optional<ModelObject> named = model.find(table.name());
        if (table.schema().equals(RAW)) {
            return named.map(object -> RAW + "." + object.name());
        }
        if (!table.schema().isEmpty() && !table.schema().equals("main")) {
            return Optional.empty();
        }
        return named.map(ModelObject::name)
                .or(() -> model.objects().stream()
                        .flatMap(object -> storedAs(object, table.name()))
                        .findFirst());
    }

    private static Stream<String> storedAs(ModelObject object, String table) {
        return object.tables().entrySet().stream()
                .filter(held -> held.getValue().equalsIgnoreCase(table))
                .map(held -> held.getKey().equals(Tree.closureOf(object.name())) ? object.name() : held.getKey());
    }
}
