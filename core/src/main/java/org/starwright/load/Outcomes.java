package org.starwright.load;

import java.util.List;
import java.util.stream.Stream;
import org.starwright.engine.Scratch;
import org.starwright.model.Located;
import org.starwright.plan.Dataset;
import org.starwright.row.BadRows;
import org.starwright.row.Batch;
import org.starwright.row.Portion;
import org.starwright.row.Rejects;
import org.starwright.row.RunContext;
import org.starwright.row.Screening;
import org.starwright.row.Tally;
import org.starwright.row.Work;
import org.starwright.sql.Sql;
import org.starwright.state.ObjectState;
import org.starwright.store.DataColumns;

/** What becomes of a checked batch besides its stored table. */
final class Outcomes {
    private final RunContext context;
    private final Batch rows;
    private final Dataset dataset;

    Outcomes(RunContext context, Batch rows) {
        this.context = context;
        this.rows = rows;
        this.dataset = rows.dataset();
    }

    /** Counts its rows, and lists the bad ones in place of those that it has tried again. */
    void account(Screening.Findings found, Rejects rejects, boolean redefined) {
        BadRows bad = new BadRows(context, rows, found);
        Tally tally = context.tally(dataset.name());
        tally.read = bad.rowsRead();
        tally.rejected = bad.rejected();
        tally.filtered = found.filtered();
        tally.repeated = found.repeated();
        List<Long> superseded = rows.portions().stream()
                .filter(portion -> dataset.hasSnapshots() || portion.reading() == Portion.Reading.REWRITTEN)
                .map(portion -> portion.file().batch())
                .toList();
        rejects.forget(
                rows.portions(),
                redefined,
                dataset.seesWholeSource() && rows.readSource()
                        ? "true"
                        : Sql.any(superseded, rank -> "batch = " + rank));
        bad.record(rejects);
        rejects.save();
    }

    /** Keeps the valid rows of an object that is not stored, for the rest of the run. */
    void holdUnstored(Finished objects, ObjectState state, boolean changed) {
        List<String> columns = Stream.concat(
                        rows.layout().stored().stream(),
                        Located.texts(context.catalog().lookedUpColumns(dataset.name())).stream())
                .distinct()
                .toList();
        Scratch valid = context.engine()
                .materialize(
                        dataset.name(),
                        "SELECT %s FROM %s w ORDER BY _row"
                                .formatted(Sql.names(columns), rows.valid(Work.ARRIVING, columns)));
        objects.hold(dataset.name(), valid);
        state.columns = DataColumns.of(rows);
        if (changed) {
            state.version = context.settings().run() + "." + state.loads;
            context.tally(dataset.name()).loaded += valid.rows();
        }
    }
}
