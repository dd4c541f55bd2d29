package org.starwright.semantic;

import java.util.List;
import org.starwright.model.Annotation;
import org.starwright.model.Calendar;
import org.starwright.model.Clock;
import org.starwright.model.Located;
import org.starwright.model.StoredDimension;
import org.starwright.sql.Column;
import org.starwright.sql.Sql;
import org.starwright.sql.SqlType;
import org.starwright.state.StoredLink;
import org.starwright.state.StoredRows;

/**
 * A model's way to a shared dimension. Each row finds at most one member.
 *
 * @param own the model's column
 * @param other the dimension's column that it matches
 * @param currentOnly whether the match is among the current versions
 * @param complete whether the loader sees to it that every row has a member
 */
public record Link(
        Annotation annotation,
        SharedDimension dimension,
        Column own,
        Column other,
        boolean currentOnly,
        boolean complete) {

    public String name() {
        return annotation.name();
    }

    static Link of(Annotation annotation, Provider rows, SharedDimension dimension, String subject) {
        Located field = Annotations.require(annotation, Annotation.Option.FIELD, subject);
        Provider members = dimension.provider();
        for (StoredLink stored : rows.state().links) {
            if (stored.dimension().equals(members.name())
                    && (stored.column().equals(field.text()) || stored.by().equals(List.of(field.text())))) {
                Column key = rows.column(new Located(stored.column(), field.position()), subject);
                return new Link(annotation, dimension, key, members.surrogate().orElseThrow(), false, true);
            }
        }
        Column own = rows.column(field, subject);
        StoredDimension.Matching matching = members.matching();
        boolean byBusinessKey = !dimension.keyIsStated() && !holdsSurrogates(own, members);
        if (byBusinessKey && matching != null && matching.key().size() > 1) {
            throw Annotations.error(
                    annotation,
                    subject,
                    "has one field, and the key of %s has several: %s."
                            .formatted(members.name(), String.join(", ", matching.key())),
                    "Make the provider a fact, and link it with 'links'.");
        }
        Column other = byBusinessKey
                ? members.column(
                        new Located(StoredRows.linkedColumns(members.state()).get(0), field.position()), subject)
                : dimension.key();
        Link link = new Link(
                annotation, dimension, own, other, byBusinessKey && matching != null && matching.history(), false);
        if (!link.isAlike() && !isText(own) && !isText(other)) {
            throw Annotations.error(
                    annotation,
                    subject,
                    "cannot match %s, which is %s, with %s.%s, which is %s."
                            .formatted(own.name(), own.type(), members.name(), other.name(), other.type()),
                    "Link by a field of the key's type.");
        }
        return link;
    }

    private static boolean holdsSurrogates(Column column, Provider members) {
        return column.type().is(SqlType.Kind.INTEGER)
                && (members.owner() instanceof Calendar
                        || members.owner() instanceof Clock
                        || (column.name().endsWith("_key")
                                && !members.state().key.contains(column.name())));
    }

    private static boolean isText(Column column) {
        return column.type().is(SqlType.Kind.TEXT) || column.type().is(SqlType.Kind.UNTYPED);
    }

    private boolean isAlike() {
        return own.type().kind() == other.type().kind()
                || (isText(own) && isText(other))
                || (own.type().isNumber() && other.type().isNumber())
                || (own.type().isMoment() && other.type().isMoment());
    }

    /** The SQL of the model's column, in the form in which it is matched. */
    public String ownValue(String column) {
        return own.type().is(SqlType.Kind.TIMESTAMP) && other.type().is(SqlType.Kind.DATE)
                ? Sql.cast(column, SqlType.DATE)
                : comparable(column, own);
    }

    /** The same for the dimension's. */
    public String otherValue(String column) {
        return comparable(column, other);
    }

    private String comparable(String value, Column column) {
        return isAlike() || isText(column) ? value : asText(value);
    }

    /** A cast that the warehouse and the targets share. */
    public static String asText(String value) {
        return "CAST(" + value + " AS VARCHAR(4000))";
    }
}
