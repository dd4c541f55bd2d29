package org.starwright.target;

import java.util.LinkedHashMap;
import java.util.Map;
import org.starwright.database.Session;
import org.starwright.engine.Engine;
import org.starwright.engine.Row;
import org.starwright.engine.Scratch;
import org.starwright.engine.duckdb.DuckDbTables;
import org.starwright.error.StarwrightException;
import org.starwright.sql.Sql;
import org.starwright.sql.SqlType;
import org.starwright.sql.Values;
import org.starwright.state.ObjectState;
import org.starwright.target.IntoShape.Pair;

/** An object's rows in the types of the table that they go into. */
final class IntoRows {

    private final Session session;
    private final Engine engine;
    private final IntoShape shape;
    private final String relation;

    IntoRows(Session session, Engine engine, IntoShape shape, ObjectState state) {
        this.session = session;
        this.engine = engine;
        this.shape = shape;
        String condition = "true";
        if (state.kind.hasUnknownMember()) {
            // The unknown member goes only where its key does, and where the table takes its nulls.
            condition = Sql.names(state.identity) + " <> 0"
                    + (shape.pairs(state.identity).isEmpty()
                            ? ""
                            : " OR "
                                    + Sql.all(
                                            shape.pairs().stream()
                                                    .filter(this::isRequired)
                                                    .toList(),
                                            pair -> Sql.name(pair.own().name()) + " IS NOT NULL"));
        }
        this.relation = "(SELECT %s FROM %s WHERE %s)"
                .formatted(Sql.list(shape.pairs(), pair -> Sql.name(pair.own().name())), state.tableName(), condition);
    }

    private boolean isRequired(Pair pair) {
        return !pair.declared().nullable() || shape.key().contains(pair.own().name());
    }

    String fingerprint() {
        return DuckDbTables.fingerprint(engine, relation);
    }

    /** Converts the rows, and refuses any value that would change, and any key that is not one. */
    Scratch converted() {
        shape.pairs().forEach(this::requireFit);
        Scratch rows = engine.materialize(
                "into",
                "SELECT %s FROM %s r"
                        .formatted(
                                Sql.list(
                                        shape.pairs(),
                                        pair -> Sql.as(
                                                conversion(pair), pair.own().name())),
                                relation));
        if (!shape.key().isEmpty()) {
            String key = Sql.names(shape.key());
            for (Row row : engine.query(
                    "SELECT %1$s FROM %2$s GROUP BY %1$s HAVING count(*) > 1 LIMIT 1".formatted(key, rows))) {
                throw StarwrightException.data(
                        null,
                        "%s: several rows have %s = %s, which should tell them apart."
                                .formatted(
                                        session.subject(),
                                        String.join(", ", shape.key()),
                                        Sql.list(row.values(), Values::text)),
                        "Name columns that do in the 'key' under 'into'.");
            }
        }
        return rows;
    }

    private static String conversion(Pair pair) {
        return "TRY_" + Sql.cast(Sql.name(pair.own().name()), pair.type());
    }

    private void requireFit(Pair pair) {
        String value = Sql.name(pair.own().name());
        Map<String, String> misfits = new LinkedHashMap<>();
        if (isRequired(pair)) {
            misfits.put(value + " IS NULL", pair.declared().nullable() ? "rows are matched by it" : "it is NOT NULL");
        }
        misfits.put(
                "TRY_%s IS DISTINCT FROM %s"
                        .formatted(Sql.cast(conversion(pair), pair.own().type()), value),
                "its type, %s, would change it"
                        .formatted(
                                pair.type().is(SqlType.Kind.DECIMAL)
                                        ? pair.type()
                                        : pair.declared().type()));
        if (pair.declared().length() > 0 && pair.type().is(SqlType.Kind.TEXT)) {
            misfits.put(
                    "length(%s) > %s"
                            .formatted(conversion(pair), pair.declared().length()),
                    "it holds at most %s characters".formatted(pair.declared().length()));
        }
        misfits.forEach((condition, reason) -> {
            for (Row row : engine.query("SELECT %s FROM %s r WHERE %s LIMIT 1".formatted(value, relation, condition))) {
                throw session.misfit(pair.declared().name(), row.get(0), reason);
            }
        });
    }
}
