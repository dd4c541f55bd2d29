package org.starwright.store;

import java.util.List;
import org.starwright.plan.Field;
import org.starwright.row.Batch;
import org.starwright.sql.SqlType;
import org.starwright.state.Retyping;
import org.starwright.state.StoredColumn;

/** The columns in which a batch's values are stored. */
public final class DataColumns {
    private DataColumns() {}

    /** The batch's kept columns, each placed in the users' table or beside it. */
    public static List<StoredColumn> of(Batch batch) {
        return batch.layout().kept().stream()
                .map(name -> column(
                        batch,
                        name,
                        batch.layout().stored().contains(name) ? StoredColumn.Place.TABLE : StoredColumn.Place.KEPT))
                .toList();
    }

    private static StoredColumn column(Batch batch, String name, StoredColumn.Place place) {
        Field field = batch.dataset().fields().get(name);
        SqlType type = batch.work().type(name);
        if (field == null) {
            return StoredColumn.of(
                    name,
                    type,
                    place,
                    StoredColumn.Role.INPUT,
                    batch.layout().sourceOf(name).orElseThrow());
        }
        boolean computedAfresh = batch.dataset().isReplaced()
                || (batch.refresh().redefined() && field.candidates().isEmpty());
        if (field.spec().type() == null && (!computedAfresh || type.is(SqlType.Kind.UNTYPED))) {
            type = batch.before()
                    .flatMap(rows -> rows.find(name))
                    .map(stored -> Retyping.settle(stored.type(), batch.work().type(name)))
                    .orElse(type);
        }
        return StoredColumn.of(name, type, place, StoredColumn.Role.DERIVED, field.matching());
    }
}
