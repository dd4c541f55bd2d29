package org.starwright.store;

import java.util.List;
import org.starwright.engine.Row;
import org.starwright.error.StarwrightException;
import org.starwright.row.Batch;
import org.starwright.row.RunContext;
import org.starwright.row.Work;
import org.starwright.sql.Sql;
import org.starwright.sql.SqlType;
import org.starwright.state.ObjectState;
import org.starwright.state.StoredColumn;

/** What tables and dimensions share when a mended translation gives stored rows another key. */
public final class KeyMoves {
    private final RunContext context;
    private final Batch batch;
    private final ObjectState state;

    public KeyMoves(RunContext context, Batch batch, ObjectState state) {
        this.context = context;
        this.batch = batch;
        this.state = state;
    }

    /** The working columns with the key that a stored row has had until now. */
    public List<String> formerKey() {
        return state.key.stream().map(this::former).toList();
    }

    private String former(String column) {
        return batch.work().has(Work.was(column)) ? Work.was(column) : column;
    }

    /** That key from a row of {@code w}, in its present types and under these names. */
    public String formerKeyAs(List<String> names) {
        return Sql.list(
                state.key,
                column -> Sql.as(
                        context.convert(
                                Sql.qualified("w", former(column)),
                                batch.work().type(former(column)),
                                state.type(column)),
                        names.get(state.key.indexOf(column))));
    }

    /**
     * Throws if rows that have come to share a key disagree, and neither their ranks nor an arriving row settles it.
     *
     * @param rows have their values, their ranks and the key that they had
     */
    public void requireNoTies(String rows, List<String> ranks, List<String> formerKey) {
        List<String> shown = state.tableColumns().stream()
                .filter(StoredColumn::holdsData)
                .map(StoredColumn::name)
                .toList();
        String arriving = batch.asStored(batch.valid(Work.ARRIVING, state.key), state, state.key, List.of());
        for (Row tie : context.engine().query("""
                SELECT %s, %s, %s FROM %s a JOIN %4$s b ON %s AND %s AND NOT %s AND NOT %s
                ANTI JOIN %s n ON %s ORDER BY 1, 2 LIMIT 1""".formatted(
                        text("a", formerKey),
                        text("b", formerKey),
                        text("a", state.key),
                        rows,
                        Sql.equal("a", "b", state.key),
                        Sql.same("a", "b", ranks),
                        Sql.same("a", "b", formerKey),
                        Sql.same("a", "b", shown),
                        arriving,
                        Sql.equal("a", "n", state.key)))) {
            throw StarwrightException.data(
                    batch.dataset().position(),
                    "%s: its keys '%s' and '%s' now both translate to '%s', and their rows came together but differ."
                            .formatted(state.name, tie.text(0), tie.text(1), tie.text(2)),
                    "Send the right row for that key, or take the translation back. Nothing was changed.");
        }
    }

    private static String text(String alias, List<String> columns) {
        return "concat_ws(', ', %s)"
                .formatted(Sql.list(columns, column -> Sql.cast(Sql.qualified(alias, column), SqlType.TEXT)));
    }
}
