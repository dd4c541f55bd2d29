package org.starwright.load;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.starwright.engine.Engine;
import org.starwright.engine.Scratch;
import org.starwright.fact.Relinking;
import org.starwright.model.StoredDimension;
import org.starwright.plan.Step;
import org.starwright.row.RunContext;
import org.starwright.row.Tally;
import org.starwright.semantic.CopySource;
import org.starwright.sql.Column;
import org.starwright.sql.Sql;
import org.starwright.sql.SqlType;
import org.starwright.state.ObjectState;
import org.starwright.state.StoredColumn;

/** Keeps the read-only copy of another project's shared dimension, and the keys of the facts that link to it. */
final class CopyLoad implements Member {
    private static final String VERSION = "copied version";

    private final RunContext context;
    private final Engine engine;
    private final ObjectState state;
    private final StoredDimension stored;
    private final Triggers triggers;

    CopyLoad(Run run, ObjectState state) {
        this.context = run.context();
        this.engine = context.engine();
        this.state = state;
        this.stored = Objects.requireNonNull(run.model().semantics().copies().get(state.name));
        this.triggers = new Triggers(run, state.name, state, List.of());
    }

    private CopySource source() {
        return new CopySource(stored, context.catalog().model().timezone());
    }

    @Override
    public boolean isStale() {
        try (CopySource source = source()) {
            return triggers.redefined() || !source.version().equals(state.details.get(VERSION));
        }
    }

    @Override
    public boolean perform(Step step) {
        boolean withRows = context.settings().withRows();
        if (!withRows && !state.columns.isEmpty()) {
            return true;
        }
        try (CopySource source = source()) {
            String version = source.version();
            Scratch members = source.read(engine);
            Relinking facts = new Relinking(context, state);
            if (store(members, withRows)) {
                facts.relink();
            }
            facts.release();
            engine.release(members);
            state.details.put(CopySource.DEFINITION, stored.text());
            state.details.put(VERSION, withRows ? version : "");
        }
        return true;
    }

    /** Tells whether the copy has changed. */
    private boolean store(Scratch members, boolean withRows) {
        List<Column> columns = new ArrayList<>(engine.describe("SELECT * FROM " + members));
        String surrogate = stored.matching().surrogate();
        String rows = members.name();
        if (surrogate == null) {
            surrogate = state.name.replaceAll("\\W", "_")
                    + (Column.names(columns).contains(state.name + "_key") ? "_copy_key" : "_key");
            rows = numbered(members, columns, surrogate);
            columns.add(0, new Column(surrogate, SqlType.INTEGER));
        }
        if (!withRows) {
            rows = "(SELECT * FROM %s m WHERE %s = 0)".formatted(rows, Sql.name(surrogate));
        }
        boolean isNew = state.columns.isEmpty();
        boolean fits =
                columns.equals(state.columns.stream().map(StoredColumn::column).toList());
        state.identity = List.of(surrogate);
        state.key = stored.matching().key();
        state.columns = columns.stream()
                .map(column -> StoredColumn.of(
                        column.name(), column.type(), StoredColumn.Place.TABLE, StoredColumn.Role.INPUT, column.name()))
                .toList();
        count(rows, surrogate, fits);
        if (fits) {
            return context.writer(state).synchronize(state.identity, Column.names(columns), rows)
                    || triggers.redefined();
        }
        context.writer(state).rewrite(columns, "SELECT * FROM %s m ORDER BY %s".formatted(rows, Sql.name(surrogate)));
        context.restructured((isNew ? "Create %s as a copy of %s." : "Give %s the new columns of %s.")
                .formatted(
                        state.table,
                        "the shared dimension " + stored.definition().name().text()));
        return true;
    }

    /** Members without surrogate keys keep a key that can serve as one, and are else numbered in its order. */
    private String numbered(Scratch members, List<Column> columns, String surrogate) {
        String key = stored.matching().key().get(0);
        boolean serves = columns.contains(new Column(key, SqlType.INTEGER))
                && engine.count(members + " WHERE " + Sql.name(key) + " = 0") == 0;
        return "(SELECT %s, * FROM %s UNION ALL SELECT 0%s)"
                .formatted(
                        Sql.as(
                                serves ? Sql.name(key) : "row_number() OVER (ORDER BY " + Sql.name(key) + ")",
                                surrogate),
                        members,
                        ", NULL".repeat(columns.size()));
    }

    private void count(String rows, String surrogate, boolean fits) {
        Tally tally = context.tally(state.name);
        String real = "(SELECT * FROM %s m WHERE " + Sql.name(surrogate) + " <> 0)";
        String arriving = real.formatted(rows);
        tally.read = engine.count(arriving + " a");
        tally.loaded = tally.read;
        tally.inserted = tally.read;
        if (fits) {
            String held = real.formatted(state.tableName());
            tally.loaded = engine.count("(%s EXCEPT %s) d".formatted(arriving, held));
            tally.inserted =
                    engine.count("%s a ANTI JOIN %s h USING (%s)".formatted(arriving, held, Sql.name(surrogate)));
            tally.updated = tally.loaded - tally.inserted;
            tally.deleted = engine.count(held + " h") + tally.inserted - tally.read;
        }
    }

    @Override
    public void finish(boolean loaded) {
        if (context.settings().withRows()) {
            triggers.settle();
        }
    }
}
