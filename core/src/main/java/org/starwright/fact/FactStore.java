package org.starwright.fact;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.starwright.error.StarwrightException;
import org.starwright.model.Calendar;
import org.starwright.model.Clock;
import org.starwright.model.Fact;
import org.starwright.model.Located;
import org.starwright.model.ModelObject;
import org.starwright.plan.Dataset;
import org.starwright.row.Batch;
import org.starwright.row.NumberedInput;
import org.starwright.row.RunContext;
import org.starwright.sql.Sql;
import org.starwright.sql.SqlType;
import org.starwright.state.ObjectState;
import org.starwright.state.StoredColumn;
import org.starwright.state.StoredLink;
import org.starwright.state.StoredRows;
import org.starwright.store.DataColumns;
import org.starwright.store.LinkKeys;
import org.starwright.store.RowMerge;
import org.starwright.store.Structure;
import org.starwright.store.UsualInputs;

/** Stores a fact: replaces its link values with keys, and merges its rows. */
public final class FactStore implements LinkKeys {
    private final RunContext context;
    private final Batch batch;
    private final Dataset fact;
    private final ObjectState state;
    private final Provider provider;
    private final Map<StoredLink, Fact.Link> links = new LinkedHashMap<>();

    public FactStore(RunContext context, Batch batch, ObjectState state, Provider provider) {
        this.context = context;
        this.batch = batch;
        this.fact = batch.dataset();
        this.state = state;
        this.provider = provider;
        for (Fact.Link link : fact.links()) {
            Located time = fact.timeOf(link);
            links.put(
                    new StoredLink(
                            link.name().text(),
                            link.dimension().text(),
                            Located.texts(link.by()),
                            time == null ? "" : time.text()),
                    link);
        }
    }

    public void store() {
        List<StoredColumn> columns = new ArrayList<>(
                List.of(StoredColumn.generated(fact.surrogate(), SqlType.INTEGER, StoredColumn.Place.TABLE)));
        for (StoredLink link : links.keySet()) {
            if (link.name().equals(fact.name())) {
                throw StarwrightException.model(
                        fact.position(),
                        "%s: the link %s would clash with the fact's own %s."
                                .formatted(fact.name(), link.name(), link.column()),
                        "Give the link another name.");
            }
            columns.add(StoredColumn.generated(link.column(), SqlType.INTEGER, StoredColumn.Place.TABLE));
        }
        DataColumns.of(batch)
                .forEach(column -> columns.add(
                        isReplacedByKey(column) ? column.with(StoredColumn.Place.LINK, column.role(), 0) : column));
        columns.addAll(RowMerge.bookkeeping(fact));
        state.identity = List.of(fact.surrogate());
        if (batch.refresh().redefined()) {
            UsualInputs.forget(context, state);
        }
        new Structure(context, state).apply(batch, columns, List.copyOf(links.keySet()));
        links.keySet().forEach(this::typeEmptyKeys);
        if (context.settings().withRows()) {
            new RowMerge(context, batch, state, this).merge();
        }
    }

    /** A calendar's key tells the day but not the time of day, and a clock's key may round. */
    private boolean isReplacedByKey(StoredColumn column) {
        if (!batch.layout().linkOnly().contains(column.name())) {
            return false;
        }
        ModelObject target = context.catalog()
                .owner(StoredRows.linkOf(column.name(), List.copyOf(links.keySet()))
                        .dimension());
        SqlType type = column.type();
        return target instanceof Calendar
                ? type.is(SqlType.Kind.DATE) || type.is(SqlType.Kind.INTEGER) || type.is(SqlType.Kind.UNTYPED)
                : !(target instanceof Clock);
    }

    /** A dimension that has had no members yet takes its key's type from the fact. */
    private void typeEmptyKeys(StoredLink link) {
        ObjectState target = context.states().get(link.dimension());
        List<String> linked = StoredRows.linkedColumns(target);
        for (int i = 0; i < linked.size(); i++) {
            SqlType type = state.type(link.by().get(i));
            if (target.type(linked.get(i)).is(SqlType.Kind.UNTYPED) && !type.is(SqlType.Kind.UNTYPED)) {
                new Structure(context, target).retype(linked.get(i), type);
            }
        }
    }

    private LinkJoin join(StoredLink link) {
        return new LinkJoin(context, fact, Objects.requireNonNull(links.get(link)), state::type);
    }

    private boolean is(StoredLink link, Fact.Unmatched unmatched) {
        return Objects.requireNonNull(links.get(link)).unmatched() == unmatched;
    }

    @Override
    public String resolve(String relation, Map<String, NumberedInput> numbered) {
        Function<StoredLink, LinkJoin> join =
                link -> join(link).byNumber(numbered.get(link.by().get(0)));
        return links.isEmpty()
                ? relation
                : "(SELECT w.*, %s FROM %s w %s)"
                        .formatted(
                                Sql.list(
                                        links.keySet(),
                                        link -> Sql.as(join.apply(link).key(), LinkKeys.resolved(link))),
                                relation,
                                links.keySet().stream()
                                        .map(link -> join.apply(link).join(true))
                                        .collect(Collectors.joining(" ")));
    }

    @Override
    public void provide(String relation) {
        links.keySet().stream()
                .filter(link -> is(link, Fact.Unmatched.INFER))
                .forEach(link -> join(link).provide(relation, provider));
    }

    @Override
    public Optional<String> unrecoverable(String column, boolean anyUnknown) {
        StoredLink link = StoredRows.linkOf(column, state.links);
        String value = Sql.qualified("w", column);
        if (is(link, Fact.Unmatched.UNKNOWN)) {
            return Optional.of(value);
        }
        return !anyUnknown || (link.by().size() == 1 && join(link).time().isEmpty())
                ? Optional.empty()
                : Optional.of("CASE WHEN %s THEN %s END".formatted(join(link).lacksValue(), value));
    }

    @Override
    public List<StoredLink> waiting() {
        return links.keySet().stream()
                .filter(link -> is(link, Fact.Unmatched.UNKNOWN))
                .toList();
    }
}
