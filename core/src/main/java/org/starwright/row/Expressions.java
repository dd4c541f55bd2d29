package org.starwright.row;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.starwright.engine.Engine;
import org.starwright.engine.EngineException;
import org.starwright.error.StarwrightException;
import org.starwright.model.Located;
import org.starwright.plan.UserSql;
import org.starwright.sql.Sql;
import org.starwright.sql.SqlType;

/** Types users' expressions, and words the engine's refusals. */
final class Expressions {
    private static final List<SqlType> STAND_INS = List.of(SqlType.INTEGER, SqlType.TIMESTAMP, SqlType.BOOLEAN);

    private Expressions() {}

    /** SQL that is ready to run, and the type of its value. */
    record Typed(String sql, SqlType type) {}

    /** Types an expression over columns of these types. Over a column that has no type yet it may have none either. */
    static Typed type(Engine engine, Located expression, Map<String, SqlType> columns, String subject) {
        String sql = UserSql.text(expression);
        try {
            SqlType type = probe(engine, sql, columns, SqlType.TEXT);
            String local = engine.dialect().localTime(sql, type);
            boolean onlyNulls = columns.size() == 1
                    && columns.containsValue(SqlType.UNTYPED)
                    && sql.equals(Sql.names(columns.keySet()));
            return local != null
                    ? new Typed(local, SqlType.TIMESTAMP)
                    : new Typed(Sql.cast(sql, type), onlyNulls ? SqlType.UNTYPED : type);
        } catch (EngineException refusal) {
            return withStandIns(engine, sql, columns).orElseThrow(() -> refused(expression, columns, subject, refusal));
        }
    }

    static StarwrightException refused(
            Located expression, Map<String, SqlType> columns, String subject, EngineException refusal) {
        return StarwrightException.model(
                expression.position(),
                "%s: \"%s\" cannot be computed: %s"
                        .formatted(
                                subject,
                                expression.text(),
                                refusal.reason().lines().findFirst().orElse("")),
                columns.isEmpty()
                        ? null
                        : "Its columns are "
                                + Sql.list(
                                        columns.entrySet(), column -> column.getKey() + " (" + column.getValue() + ")")
                                + ". Declare a type under 'columns', or cast it, if one is not what you meant.");
    }

    /** A column that has held only nulls is stored as text, yet {@code year(it)} must work. */
    private static Optional<Typed> withStandIns(Engine engine, String sql, Map<String, SqlType> columns) {
        List<String> untyped = columns.keySet().stream()
                .filter(column -> SqlType.UNTYPED.equals(columns.get(column)))
                .toList();
        for (SqlType standIn : untyped.isEmpty() ? List.<SqlType>of() : STAND_INS) {
            try {
                SqlType type = probe(engine, sql, columns, standIn);
                Map<String, String> nulls =
                        untyped.stream().collect(Collectors.toMap(Function.identity(), column -> standIn.sql()));
                return Optional.of(new Typed(Sql.cast(engine.parser().withNulls(sql, nulls), type), type));
            } catch (EngineException unfit) {
                // The next type may fit.
            }
        }
        return Optional.empty();
    }

    private static SqlType probe(Engine engine, String sql, Map<String, SqlType> columns, SqlType standIn) {
        String row = Sql.list(
                columns.entrySet(),
                column -> Sql.as(
                        Sql.cast("NULL", column.getValue().is(SqlType.Kind.UNTYPED) ? standIn : column.getValue()),
                        column.getKey()));
        // The second column makes the engine refuse an aggregate.
        return engine.describe("SELECT %s AS value, _row FROM (SELECT 1 AS _row%s) w"
                        .formatted(sql, row.isEmpty() ? "" : ", " + row))
                .get(0)
                .type();
    }

    /** Types a condition, which must be true or false. */
    static String condition(Engine engine, Located expression, Map<String, SqlType> columns, String subject) {
        Typed typed = type(engine, expression, columns, subject);
        if (!typed.type().is(SqlType.Kind.BOOLEAN) && !typed.type().is(SqlType.Kind.UNTYPED)) {
            throw StarwrightException.model(
                    expression.position(),
                    "%s: \"%s\" gives %s, where a condition is needed."
                            .formatted(subject, expression.text(), typed.type()),
                    "Compare it with something, as in quantity > 0.");
        }
        return Sql.cast(typed.sql(), SqlType.BOOLEAN);
    }
}
