package org.starwright.fact;

import java.util.List;
import java.util.Optional;
import org.starwright.model.Dimension;
import org.starwright.model.Fact;
import org.starwright.row.RunContext;
import org.starwright.source.Lexicon;
import org.starwright.sql.Sql;
import org.starwright.sql.SqlType;
import org.starwright.state.ObjectState;
import org.starwright.state.StoredRows;

/** The business keys whose surrogate key is the same at all times, numbered by it. */
public final class LinkLexicon {
    private LinkLexicon() {}

    /** The link's target must have been loaded. */
    public static Optional<Lexicon> of(RunContext context, Fact.Link link) {
        ObjectState target = context.states().get(link.dimension().text());
        List<String> linked = StoredRows.linkedColumns(target);
        if (link.unmatched() != Fact.Unmatched.INFER
                || (context.catalog().owner(target.name) instanceof Dimension junk && junk.junk())
                || linked.size() != 1
                || !target.has(linked.get(0))
                || !target.type(linked.get(0)).equals(SqlType.TEXT)) {
            return Optional.empty();
        }
        boolean hasVersions = context.catalog().owner(target.name) instanceof Dimension dimension
                && dimension.history().hasVersions();
        return Optional.of(new Lexicon(
                "(SELECT %1$s AS number, %2$s AS text FROM %3$s WHERE %1$s > 0%4$s)"
                        .formatted(
                                Sql.names(target.identity),
                                Sql.names(linked),
                                target.tableName(),
                                hasVersions ? " AND is_current AND version = 1" : ""),
                context.engine().count(target.tableName().toString())));
    }
}
