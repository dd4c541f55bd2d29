package org.starwright.model.read;

import java.time.DayOfWeek;
import java.time.Duration;
import java.time.LocalDate;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.starwright.error.Position;
import org.starwright.model.Calendar;
import org.starwright.model.Clock;
import org.starwright.model.Deletes;
import org.starwright.model.Dimension;
import org.starwright.model.Fact;
import org.starwright.model.Header;
import org.starwright.model.Located;
import org.starwright.model.ModelObject;
import org.starwright.model.Rows;
import org.starwright.model.Semantics;
import org.starwright.model.Source;
import org.starwright.model.StoredDimension;
import org.starwright.sql.ColumnNames;

/** Makes objects of the other projects' shared dimensions, so that facts link to them as to their own. */
final class Copies {
    private Copies() {}

    /** The objects and the copies. A link cannot add a member to a copy, so what it lacks gets key 0. */
    static List<ModelObject> addTo(List<ModelObject> own, Semantics semantics) {
        if (semantics.copies().isEmpty()) {
            return own;
        }
        Namespace namespace = new Namespace();
        semantics.copies().forEach((name, stored) -> namespace.add(copy(name, stored)));
        own.forEach(object -> namespace.add(object instanceof Fact fact ? inferringNothing(fact, semantics) : object));
        return namespace.objects();
    }

    private static Fact inferringNothing(Fact fact, Semantics semantics) {
        List<Fact.Link> links = fact.links().stream()
                .map(link -> semantics.isCopy(link.dimension().text()) && link.unmatched() == Fact.Unmatched.INFER
                        ? new Fact.Link(link.name(), link.dimension(), link.by(), link.at(), Fact.Unmatched.UNKNOWN)
                        : link)
                .toList();
        return new Fact(fact.header(), fact.rows(), fact.loading(), fact.time(), links, fact.measures());
    }

    private static ModelObject copy(String name, StoredDimension stored) {
        Position position = stored.definition().name().position();
        StoredDimension.Matching matching = stored.matching();
        Header header = new Header(
                name,
                position,
                "dim_" + ColumnNames.normalize(name),
                true,
                stored.definition().description(),
                matching.toString());
        Rows rows = Rows.of(new Source.Generated(position));
        return switch (matching.kind()) {
            case CALENDAR ->
                new Calendar(
                        header,
                        rows,
                        LocalDate.EPOCH,
                        LocalDate.EPOCH,
                        DayOfWeek.MONDAY,
                        Locale.ROOT,
                        null,
                        List.of(),
                        List.of(),
                        List.of(),
                        List.of());
            case CLOCK -> new Clock(header, rows, Objects.requireNonNullElse(matching.every(), Duration.ofSeconds(1)));
            case DIMENSION, JUNK ->
                new Dimension(
                        header,
                        rows,
                        matching.key().stream()
                                .map(column -> new Located(column, position))
                                .toList(),
                        matching.kind() == StoredDimension.Kind.JUNK,
                        matching.ignoreCase(),
                        new Dimension.History(matching.history(), List.of(), List.of(), List.of(), List.of()),
                        null,
                        null,
                        new Deletes.Keep(),
                        List.of(),
                        null,
                        List.of());
        };
    }
}
