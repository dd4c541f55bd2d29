package org.starwright.load;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.starwright.model.ColumnRef;
import org.starwright.model.Enumeration;
import org.starwright.model.Located;
import org.starwright.plan.Dataset;
import org.starwright.plan.Step;
import org.starwright.reference.EnumerationStore;
import org.starwright.row.Batch;
import org.starwright.row.LookupTarget;
import org.starwright.sql.Sql;
import org.starwright.sql.SqlType;
import org.starwright.state.ObjectState;
import org.starwright.state.StoredColumn;
import org.starwright.state.StoredRows;

/** Gathers an enumeration's values from the columns that feed it. */
final class EnumerationLoad implements Member {
    private final Run run;
    private final GroupLoad group;
    private final Enumeration enumeration;
    private final Triggers triggers;

    EnumerationLoad(Run run, GroupLoad group, Enumeration enumeration, ObjectState state) {
        this.run = run;
        this.group = group;
        this.enumeration = enumeration;
        this.triggers = new Triggers(run, enumeration.name(), state, group.names());
    }

    @Override
    public boolean isStale() {
        return triggers.redefined()
                || run.context().catalog().needs(enumeration.name()).stream().anyMatch(triggers::changed);
    }

    @Override
    public boolean perform(Step step) {
        List<EnumerationStore.Feed> feeds =
                enumeration.of().stream().flatMap(this::feeds).toList();
        new EnumerationStore(run.context(), enumeration)
                .store(
                        feeds,
                        enumeration.numbered() == null
                                ? null
                                : run.objects().target(Dataset.numbersOf(enumeration.name())));
        return true;
    }

    private Stream<EnumerationStore.Feed> feeds(ColumnRef of) {
        String column = of.column();
        Optional<Batch> pending =
                group.pending(of.object()).filter(batch -> batch.work().has(column));
        boolean storedAreNew = triggers.redefined() || triggers.changed(of.object());
        if (pending.isPresent()) {
            Batch batch = pending.get();
            Stream<EnumerationStore.Feed> stored =
                    batch
                            .before()
                            .filter(rows -> storedAreNew && !batch.refresh().allRows())
                            .stream()
                            .flatMap(rows ->
                                    rows
                                            .find(column)
                                            .filter(held -> triggers.redefined() || !isHeldAsNumber(held, rows))
                                            .stream()
                                            .map(held -> feed(
                                                    column, "(" + rows.versions(List.of(column)) + ")", held.type())));
            return Stream.concat(
                    stored,
                    Stream.of(feed(column, batch.usable(column), batch.work().type(column))));
        }
        if (!storedAreNew && !group.names().contains(of.object())) {
            return Stream.empty();
        }
        LookupTarget target = run.objects().target(of.object());
        SqlType type = target.type(new Located(column, of.position()));
        return Stream.of(feed(column, "(" + target.versions().apply(List.of(column)) + ")", type));
    }

    /** Such a column's values are read back from this very enumeration, so none can be new to it. */
    private boolean isHeldAsNumber(StoredColumn column, StoredRows rows) {
        return column.in(StoredColumn.Place.LINK)
                && StoredRows.linkOf(column.name(), rows.links()).dimension().equals(enumeration.name());
    }

    private static EnumerationStore.Feed feed(String column, String relation, SqlType type) {
        return new EnumerationStore.Feed("SELECT %s AS value FROM %s w".formatted(Sql.name(column), relation), type);
    }

    @Override
    public void finish(boolean loaded) {
        if (run.context().settings().withRows()) {
            triggers.settle();
        }
    }
}
