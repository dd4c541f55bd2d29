package org.starwright.dimension;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.starwright.error.StarwrightException;
import org.starwright.model.Source;
import org.starwright.plan.Dataset;
import org.starwright.plan.Field;
import org.starwright.row.Batch;
import org.starwright.row.RunContext;
import org.starwright.row.Validity;
import org.starwright.sql.Sql;
import org.starwright.state.ObjectState;
import org.starwright.state.StoredColumn;
import org.starwright.store.Structure;
import org.starwright.store.UnknownMember;

/** Stores a dimension: mends what it has seen before, then takes in the arriving rows and the fresh lookups. */
public final class DimensionStore {
    static final String TRACKED = "tracked";
    private static final String DATED = "dated";

    private final RunContext context;
    private final Batch batch;
    private final Dataset dataset;
    private final ObjectState state;
    private final Shape shape;

    public DimensionStore(RunContext context, Batch batch, ObjectState state) {
        this.context = context;
        this.batch = batch;
        this.dataset = batch.dataset();
        this.state = state;
        this.shape = new Shape(batch);
    }

    public void store() {
        Observations observations = restructure();
        if (!context.settings().withRows() || dataset.rows().source() instanceof Source.Generated) {
            return;
        }
        History history = new History(context, batch, shape, state, observations);
        Arrivals arrivals = new Arrivals(context, batch, state, observations);
        mend(observations, history, arrivals);
        RowChanges changes = new RowChanges(context, batch, state, observations, history);
        if (!dataset.hasSnapshots()) {
            changes.load(arrivals);
        } else {
            if (batch.readSource()) {
                new Extracts(context, batch, state, observations, history).load(arrivals);
            }
            if (batch.refresh().rows()) {
                changes.refresh(arrivals);
            }
        }
        history.count();
        state.details.put(TRACKED, String.join(",", shape.tracked()));
        state.details.put(DATED, Boolean.toString(dataset.has(Field.TIME)));
    }

    private Observations restructure() {
        if (!shape.hasVersions()
                && state.column("is_current")
                        .filter(column -> !column.holdsData())
                        .isPresent()) {
            throw StarwrightException.model(
                    dataset.position(),
                    dataset.name() + " has versions stored, and the model no longer gives it 'history'.",
                    "Put 'history' back or, to discard the versions, run with --rebuild " + dataset.name() + ".");
        }
        state.identity = List.of(dataset.surrogate());
        Structure structure = new Structure(context, state);
        if (structure.apply(batch, shape.columns(), List.of())) {
            UnknownMember.write(context, state);
        }
        if (context.settings().withRows()) {
            LateColumns.settle(batch, state);
        }
        Observations observations = new Observations(context, state);
        if (shape.needsPast()) {
            structure.conform(Observations.table(state), observations.layout());
        } else {
            context.journal().writer(state.name, Observations.table(state)).drop();
        }
        return observations;
    }

    /** A mended translation or expression is no change in the world, so it rewrites the past and makes no version. */
    private void mend(Observations observations, History history, Arrivals arrivals) {
        Map<String, String> revised = new HashMap<>();
        boolean retiresTracked = Stream.of(
                        state.details.getOrDefault(TRACKED, "").split(",", -1))
                .anyMatch(column -> !column.isEmpty()
                        && state.column(column)
                                .filter(stored -> stored.in(StoredColumn.Place.TABLE))
                                .isEmpty());
        if (retiresTracked) {
            revised.put(
                    "_pinned",
                    "o._pinned OR EXISTS (SELECT 1 FROM %s t WHERE %s AND t.valid_from = o._at)"
                            .formatted(state.tableName(), observations.sameMember("t", "o")));
        }
        boolean dated = dataset.has(Field.TIME);
        if (state.details.getOrDefault(DATED, Boolean.toString(dated)).equals(Boolean.toString(!dated))) {
            revised.put(Field.TIME, dated ? "coalesce(o._at, o._time)" : Validity.BEGINNING);
        }
        if (!batch.refresh().pastRows() && revised.isEmpty()) {
            return;
        }
        String rows = batch.refresh().pastRows() ? arrivals.mended(false) : observations.all();
        if (batch.mendsKeys()) {
            rows = new Rekeying(context, batch, state, observations)
                    .apply("(SELECT %s, _row FROM %s o)".formatted(observations.select("o", revised), rows), history);
            revised.replaceAll((column, value) -> Sql.qualified("o", column));
        }
        String changed = revised.isEmpty() && !batch.refresh().redefined()
                ? " SEMI JOIN %s m ON %s".formatted(arrivals.mended(true), observations.sameMember("o", "m"))
                : "";
        history.rewrite("(SELECT %s FROM %s o%s)".formatted(observations.select("o", revised), rows, changed));
    }
}
