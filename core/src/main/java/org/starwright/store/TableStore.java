package org.starwright.store;

import java.util.List;
import java.util.stream.Stream;
import org.starwright.model.ObjectKind;
import org.starwright.plan.Dataset;
import org.starwright.row.Batch;
import org.starwright.row.RunContext;
import org.starwright.state.ObjectState;

/** Stores a table, a dictionary's part, a calendar or a clock. */
public final class TableStore {
    private TableStore() {}

    public static void store(RunContext context, Batch batch, ObjectState state) {
        Dataset dataset = batch.dataset();
        if (batch.refresh().redefined()) {
            UsualInputs.forget(context, state);
        }
        state.identity = dataset.key();
        boolean altered = new Structure(context, state)
                .apply(
                        batch,
                        Stream.concat(DataColumns.of(batch).stream(), RowMerge.bookkeeping(dataset).stream())
                                .toList(),
                        List.of());
        if (altered && (dataset.is(ObjectKind.CALENDAR) || dataset.is(ObjectKind.CLOCK))) {
            UnknownMember.write(context, state);
        }
        if (!context.settings().withRows()) {
            return;
        }
        if (state.identity.isEmpty()) {
            new KeylessTable(context, batch, state).store();
        } else {
            new RowMerge(context, batch, state, LinkKeys.NONE).merge();
        }
    }
}
