package org.starwright.semantic;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.starwright.engine.TableName;
import org.starwright.error.Hints;
import org.starwright.error.StarwrightException;
import org.starwright.model.Calendar;
import org.starwright.model.Clock;
import org.starwright.model.Dimension;
import org.starwright.model.Enumeration;
import org.starwright.model.Located;
import org.starwright.model.ModelObject;
import org.starwright.model.Semantics;
import org.starwright.model.StoredDimension;
import org.starwright.model.View;
import org.starwright.sql.Column;
import org.starwright.sql.ColumnNames;
import org.starwright.state.ObjectState;
import org.starwright.state.StoredColumn;

/**
 * The stored object behind a shared dimension or a model.
 *
 * @param fields its columns, by their names in the model's spelling
 * @param matching how facts find its members; null if it is no dimension, calendar, clock or copy
 */
public record Provider(
        ModelObject owner, ObjectState state, Map<String, Column> fields, StoredDimension.@Nullable Matching matching) {

    static Provider of(ModelObject owner, ObjectState state, Semantics semantics) {
        Map<String, Column> fields = new LinkedHashMap<>();
        for (StoredColumn column : state.tableColumns()) {
            if (column.role() != StoredColumn.Role.RETIRED) {
                // Only a view's columns are not spelt as the model spells them.
                fields.putIfAbsent(
                        owner instanceof View ? ColumnNames.normalize(column.name()) : column.name(), column.column());
            }
        }
        StoredDimension copied = semantics.copies().get(owner.name());
        return new Provider(owner, state, fields, copied != null ? copied.matching() : matchingOf(owner));
    }

    private static StoredDimension.@Nullable Matching matchingOf(ModelObject owner) {
        String surrogate = owner.name() + "_key";
        if (owner instanceof Dimension dimension) {
            return new StoredDimension.Matching(
                    surrogate,
                    Located.texts(dimension.key()),
                    dimension.junk() ? StoredDimension.Kind.JUNK : StoredDimension.Kind.DIMENSION,
                    dimension.history().hasVersions(),
                    dimension.ignoreCase(),
                    null);
        }
        if (owner instanceof Clock clock) {
            return new StoredDimension.Matching(
                    surrogate, List.of("time"), StoredDimension.Kind.CLOCK, false, false, clock.every());
        }
        return owner instanceof Calendar
                ? new StoredDimension.Matching(
                        surrogate, List.of("date"), StoredDimension.Kind.CALENDAR, false, false, null)
                : null;
    }

    /** Whether it is a shared dimension with no more said. */
    static boolean isDimension(ModelObject object) {
        return object instanceof Dimension || object instanceof Calendar || object instanceof Clock;
    }

    public String name() {
        return owner.name();
    }

    public TableName table() {
        return state.tableName();
    }

    /** The column of the keys that facts hold, which has a row 0 for the unknown member. */
    public Optional<Column> surrogate() {
        return matching != null || owner instanceof Enumeration
                ? state.column(state.identity.get(0)).map(StoredColumn::column)
                : Optional.empty();
    }

    /**
     * The column of a field, or an error.
     *
     * @param subject what names it, such as {@code The model Sales}
     */
    Column column(Located field, String subject) {
        Column column = fields.get(field.text());
        if (column == null) {
            throw StarwrightException.model(
                    field.position(),
                    "%s: %s has no stored column '%s'.".formatted(subject, name(), field.text()),
                    state.has(field.text())
                            ? "Add it to 'keep', or take it out of 'drop'."
                            : Hints.nearest(field.text(), fields.keySet()));
        }
        return column;
    }
}
