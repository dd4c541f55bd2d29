package org.starwright.row;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.starwright.engine.Engine;
import org.starwright.engine.EngineException;
import org.starwright.error.StarwrightException;
import org.starwright.model.Located;
import org.starwright.plan.UserSql;
import org.starwright.sql.Sql;
import org.starwright.sql.SqlType;

/** Types users' expressions, and words the engine's refusals. */
final class Expressions {
    private static final List<SqlType> STAND_INS =
            List.of(SqlType.INTEGER, SqlType.DATE, SqlType.TIMESTAMP, SqlType.BOOLEAN, SqlType.TEXT);

    private Expressions() {}

    /** SQL that is ready to run, and the type of its value. */
    record Typed(String sql, SqlType type) {}

    /** Types an expression over columns of these types. Over a column that has no type yet it may have none either. */
    static Typed type(Engine engine, Located expression, Map<String, SqlType> columns, String subject) {
        String sql = UserSql.text(expression);
        try {
            SqlType type = probe(engine, sql, columns);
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
        String problem = "%s: \"%s\" cannot be computed: %s"
                .formatted(
                        subject,
                        expression.text(),
                        refusal.reason().lines().findFirst().orElse(""));
        String mend = columns.isEmpty()
                ? null
                : "Its columns are "
                        + Sql.list(columns.entrySet(), column -> column.getKey() + " (" + column.getValue() + ")")
                        + ". Declare a type under 'columns', or cast it, if one is not what you meant.";
        return refusal.blamesAValue()
                ? StarwrightException.data(expression.position(), problem, mend)
                : StarwrightException.model(expression.position(), problem, mend);
    }

    /**
     * A column that has held only nulls is stored as text, yet {@code year(it)} must work. And an integer has 64 bits, where
     * the engine wants 32 for days, lengths and the like.
     */
    private static Optional<Typed> withStandIns(Engine engine, String sql, Map<String, SqlType> columns) {
        for (boolean narrow : List.of(false, true)) {
            for (SqlType standIn : STAND_INS) {
                Map<String, String> standIns = new HashMap<>();
                columns.forEach((column, type) -> {
                    if (type.is(SqlType.Kind.UNTYPED)) {
                        standIns.put(
                                column,
                                narrow && standIn.is(SqlType.Kind.INTEGER)
                                        ? "CAST(NULL AS INTEGER)"
                                        : Sql.cast("NULL", standIn));
                    } else if (narrow && type.is(SqlType.Kind.INTEGER)) {
                        standIns.put(column, "CAST(" + Sql.name(column) + " AS INTEGER)");
                    }
                });
                try {
                    String fitted = engine.parser().substitute(sql, standIns);
                    SqlType type = probe(engine, fitted, columns);
                    return Optional.of(new Typed(Sql.cast(fitted, type), type));
                } catch (EngineException unfit) {
                    // The next types may fit.
                }
            }
        }
        return Optional.empty();
    }

    private static SqlType probe(Engine engine, String sql, Map<String, SqlType> columns) {
        String row =
                Sql.list(columns.entrySet(), column -> Sql.as(Sql.cast("NULL", column.getValue()), column.getKey()));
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
