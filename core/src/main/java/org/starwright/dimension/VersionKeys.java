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

    /** A version takes the key of the earliest stored version that starts within it, so the earlier part of a split keeps its key. */
    String select(Scratch wanted, Scratch stored) {
        String within = shape.hasVersions()
                ? Validity.join(
                        context.engine().dialect(),
                        wanted.name(),
                        "v",
                        context.engine()
                                .row("SELECT max(_version) FROM " + wanted)
                                .number(0),
                        observations.sameMember("t", "v"),
                        "t.valid_from")
                : "JOIN %s v ON %s".formatted(wanted, observations.sameMember("t", "v"));
        return """
                WITH claims AS (
                    SELECT t.*, v._member, v._version, row_number() OVER (PARTITION BY v._member, v._version ORDER BY %1$s) AS _place
                    FROM %2$s t %3$s
                ), keys AS (
                    SELECT v._member, v._version, t.%4$s IS NULL AS _is_new %8$s,
                        coalesce(t.%4$s, %6$s + row_number() OVER (PARTITION BY t.%4$s IS NULL ORDER BY v._member, v._version)) AS %4$s
                    FROM %7$s v LEFT JOIN (SELECT * FROM claims WHERE _place = 1) t ON t._member = v._member AND t._version = v._version
                )
                SELECT v._member, v._is_current, t._is_new, t.%4$s, %5$s
                FROM %7$s v LEFT JOIN keys t ON t._member = v._member AND t._version = v._version""".formatted(
                        shape.hasVersions() ? "t.valid_from" : "v._version",
                        stored,
                        within,
                        Sql.names(state.identity),
                        Sql.list(
                                versions.columns(),
                                column -> Sql.as(
                                        !versions.lateTracked().contains(column)
                                                ? Sql.qualified("v", column)
                                                : "CASE WHEN %s THEN %s ELSE %s END"
                                                        .formatted(
                                                                Sql.qualified("v", Versions.knows(column)),
                                                                Sql.qualified("v", column),
                                                                Sql.qualified("t", column)),
                                        column)),
                        context.states().nextKey(state.name) - 1,
                        wanted,
                        Versions.each(versions.lateTracked(), column -> Sql.qualified("t", column)));
    }
}
