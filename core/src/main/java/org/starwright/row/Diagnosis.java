package org.starwright.row;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.starwright.engine.Row;
import org.starwright.error.Position;
import org.starwright.source.RawRow;
import org.starwright.source.Staged;
import org.starwright.sql.Column;

/**
 * Explains what screening found. It holds only values, so that it can be sent to where the rows are.
 *
 * @param inputs the staged columns' names, and {@code sources} theirs in the source
 */
record Diagnosis(
        String table, List<String> inputs, List<String> sources, Staged.Misfits misfits, List<RowCheck> checks) {
    static Diagnosis of(Batch batch, Screening.Findings findings) {
        List<String> inputs = Column.names(batch.staged().columns());
        return new Diagnosis(
                batch.dataset().table(),
                inputs,
                inputs.stream()
                        .map(name -> batch.layout().sourceOf(name).orElse(name))
                        .toList(),
                batch.staged().misfits(),
                findings.checks());
    }

    /** Takes one of the {@link Screening.Findings}' rows. */
    BadRow explain(Row found, @Nullable RawRow raw) {
        int index = (int) found.number(2);
        if (index < 0 && raw != null) {
            int input = Integer.parseInt(found.text(3));
            String name = inputs.get(input);
            return new BadRow(
                    raw,
                    raw.position(),
                    name.startsWith("_") ? sources.get(input) : name,
                    raw.cells().get(sources.get(input)),
                    misfits.explain(raw, input),
                    "",
                    false,
                    false);
        }
        RowCheck check = checks.get(index);
        return new BadRow(
                raw,
                raw == null ? new Position("a stored row of " + table, 0) : raw.position(),
                check.column(),
                found.get(3) == null ? null : found.text(3),
                check.reason(),
                check.mend(),
                check.warning(),
                check.waitsForOthers());
    }
}
