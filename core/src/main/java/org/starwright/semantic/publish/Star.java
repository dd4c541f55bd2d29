package org.starwright.semantic.publish;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.starwright.semantic.Link;
import org.starwright.semantic.Metric;
import org.starwright.semantic.SemanticModel;
import org.starwright.sql.Column;

/** A model's rows and members as plain columns. What a table lacks, such as a filtered measure's input, a SELECT adds. */
final class Star {
    private static final String MATCHED = "_matched";

    private final SemanticModel model;
    private final Places places;
    private final Map<String, String> added = new LinkedHashMap<>();
    private final StringBuilder joins = new StringBuilder();

    Star(SemanticModel model, Places places) {
        this.model = model;
        this.places = places;
    }

    String own(Column column) {
        return "f." + places.name(column);
    }

    /** The column that holds this SQL's value, which is a new one unless the SQL only names the given one. */
    String column(String sql, @Nullable Column plain, String purpose) {
        if (plain != null && sql.equals(own(plain))) {
            return plain.name();
        }
        String name = "_" + purpose + "_" + (added.size() + 1);
        added.put(name, sql);
        return name;
    }

    void join(String clause) {
        joins.append(' ').append(clause);
    }

    /** The column that a measure aggregates; null for a count of all rows. */
    @Nullable
    String input(Metric.Aggregated metric) {
        return input(metric, metric.input(this::own));
    }

    /** The same, where each row that counts gives this SQL's value. */
    @Nullable
    String input(Metric.Aggregated metric, String input) {
        Optional<String> filtered =
                metric.condition().map(condition -> "CASE WHEN %s THEN %s END".formatted(condition, input));
        return filtered.isEmpty() && metric.column() == null
                ? null
                : column(filtered.orElse(input), metric.column(), "measure");
    }

    /** The column that finds a link's member. */
    String foreignKey(Link link) {
        return column(link.ownValue(own(link.own())), link.own(), "link");
    }

    /** The rows, with all the columns that have been asked for. */
    Places.Relation rows() {
        return places.extended(model.provider(), added, joins.toString());
    }

    Places.Relation members(Link link) {
        String key = link.otherValue(own(link.other()));
        return places.extended(
                link.dimension().provider(),
                primaryKey(link).equals(MATCHED) ? Map.of(MATCHED, key) : Map.of(),
                link.currentOnly() ? " WHERE f." + places.name("is_current") : "");
    }

    /** The column of {@link #members} that {@link #foreignKey} matches. */
    String primaryKey(Link link) {
        return link.otherValue("").isEmpty() ? link.other().name() : MATCHED;
    }
}
