package org.starwright.dimension;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.starwright.model.Dimension;
import org.starwright.model.Located;
import org.starwright.plan.Dataset;
import org.starwright.plan.Field;
import org.starwright.row.Batch;
import org.starwright.row.Validity;
import org.starwright.sql.SqlType;
import org.starwright.state.StoredColumn;
import org.starwright.store.DataColumns;

/** How each of a dimension's columns treats a change, and the columns that the store adds. */
final class Shape {
    private final Batch batch;
    private final Dataset dataset;
    private final Dimension.History history;
    private final List<String> markers;
    private final List<String> tracked;

    Shape(Batch batch) {
        this.batch = batch;
        this.dataset = batch.dataset();
        this.history = ((Dimension) dataset.owner()).history();
        Set<String> feeding = dataset.closure(List.of(Field.TIME, Field.CHANGED, Field.DELETED));
        this.markers = batch.layout().kept().stream()
                .filter(column -> feeding.contains(column) && !key().contains(column))
                .toList();
        this.tracked = (history.all()
                        ? batch.layout().stored().stream().filter(column -> !markers.contains(column))
                        : Located.texts(history.tracked()).stream())
                .filter(column -> !key().contains(column) && !fixed().contains(column))
                .toList();
    }

    List<String> key() {
        return dataset.key();
    }

    boolean hasVersions() {
        return dataset.hasVersions();
    }

    boolean hasSnapshots() {
        return dataset.hasSnapshots();
    }

    boolean hasDeletes() {
        return dataset.generates("is_deleted");
    }

    /** The columns whose change makes a version. */
    List<String> tracked() {
        return tracked;
    }

    List<String> fixed() {
        return Located.texts(history.fixed());
    }

    List<String> previous() {
        return Located.texts(history.previous());
    }

    List<String> current() {
        return Located.texts(history.current());
    }

    /** The columns that date or delete a row. A deletion keeps its own values in these. */
    List<String> markers() {
        return markers;
    }

    /** Whether {@code deletes} reads a translation or a lookup with {@code at}, which are worked out again for the past. */
    static boolean mendsDeletions(Dataset dataset) {
        return dataset.closure(List.of(Field.DELETED)).stream()
                .flatMap(column -> Stream.ofNullable(dataset.fields().get(column)))
                .anyMatch(field -> !field.needs().isEmpty()
                        && field.candidates().stream().allMatch(candidate -> candidate.at() != null));
    }

    /** Whether rows before a member's latest can bear on what is stored. */
    boolean needsPast() {
        return hasVersions()
                || hasSnapshots()
                || !fixed().isEmpty()
                || !previous().isEmpty()
                || mendsDeletions(dataset)
                || (dataset.has(Field.DELETED) && dataset.has(Field.TIME));
    }

    List<StoredColumn> columns() {
        List<StoredColumn> data = DataColumns.of(batch);
        Map<String, SqlType> types = data.stream().collect(Collectors.toMap(StoredColumn::name, StoredColumn::type));
        List<StoredColumn> columns = new ArrayList<>(List.of(shown(dataset.surrogate(), SqlType.INTEGER)));
        columns.addAll(data);
        previous()
                .forEach(column -> columns.add(shown("previous_" + column, Objects.requireNonNull(types.get(column)))));
        current().forEach(column -> columns.add(shown("current_" + column, Objects.requireNonNull(types.get(column)))));
        if (hasVersions()) {
            columns.addAll(List.of(
                    shown(Validity.FROM, SqlType.TIMESTAMP),
                    shown(Validity.TO, SqlType.TIMESTAMP),
                    shown("is_current", SqlType.BOOLEAN),
                    shown("version", SqlType.INTEGER)));
        }
        if (hasDeletes()) {
            columns.add(shown("is_deleted", SqlType.BOOLEAN));
        }
        columns.add(shown("is_inferred", SqlType.BOOLEAN));
        // The table shows a fixed column's earliest value, so its latest is kept beside it.
        data.stream()
                .filter(column -> fixed().contains(column.name()))
                .forEach(column -> columns.add(column.with(StoredColumn.Place.KEPT, column.role(), 0)));
        Observations.FACTS.forEach(
                column -> columns.add(StoredColumn.generated(column.name(), column.type(), StoredColumn.Place.KEPT)));
        return columns;
    }

    private static StoredColumn shown(String name, SqlType type) {
        return StoredColumn.generated(name, type, StoredColumn.Place.TABLE);
    }
}
