package org.starwright.dimension;

import org.starwright.engine.Scratch;
import org.starwright.row.RunContext;
import org.starwright.row.Validity;
import org.starwright.sql.Sql;
import org.starwright.state.ObjectState;

/** Gives versions their surrogate keys: those of stored versions, and else the next ones. */
final class VersionKeys {
    private final RunContext context;
    private final Shape shape;
    private final ObjectState state;
    private final Observations observations;
    private final Versions versions;

    VersionKeys(RunContext context, Shape shape, ObjectState state, Observations observations, Versions versions) {
        this.context = context;
        this.shape = shape;
        this.state = state;
        this.observations = observations;
        this.versions = versions;
    }

    /** The name of a late column's value in the stored version. */
    static String stored(String column) {
        return "_stored_" + column;
    }

    /**
     * A SELECT of the spans with their keys and {@code _is_new}. A version takes the key of the earliest stored version
     * that starts within it, so the earlier part of a split keeps its key.
     *
     * @param members gives each business key's {@code _member}
     */
    String select(Scratch spans, Scratch members, Scratch stored) {
        String within = shape.hasVersions()
                ? Validity.join(
                        context.engine().dialect(),
                        spans.name(),
                        "v",
                        context.engine()
                                .row("SELECT max(_version) FROM " + spans)
                                .number(0),
                        "v._member = m._member",
                        "t.valid_from")
                : "JOIN %s v ON v._member = m._member".formatted(spans);
        return """
                WITH claims AS (
                    SELECT t.*, v._member, v._version, row_number() OVER (PARTITION BY v._member, v._version ORDER BY %1$s) AS _place
                    FROM %2$s t JOIN %5$s m ON %9$s %3$s
                )
                SELECT v.*, t.%4$s IS NULL AS _is_new %8$s,
                    coalesce(t.%4$s, %6$s + row_number() OVER (PARTITION BY t.%4$s IS NULL ORDER BY v._member, v._version)) AS %4$s
                FROM %7$s v LEFT JOIN (SELECT * FROM claims WHERE _place = 1) t ON t._member = v._member AND t._version = v._version""".formatted(
                shape.hasVersions() ? "t.valid_from" : "v._version",
                stored,
                within,
                Sql.names(state.identity),
                members,
                context.states().nextKey(state.name) - 1,
                spans,
                Versions.each(versions.lateTracked(), column -> Sql.as(Sql.qualified("t", column), stored(column))),
                observations.sameMember("t", "m"));
    }
}
