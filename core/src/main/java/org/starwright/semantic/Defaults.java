package org.starwright.semantic;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.starwright.error.Position;
import org.starwright.model.Annotation;
import org.starwright.model.Annotation.Action;
import org.starwright.model.Annotation.Option;
import org.starwright.model.Calendar;
import org.starwright.model.Clock;
import org.starwright.model.Definition;
import org.starwright.model.Dimension;
import org.starwright.model.Fact;
import org.starwright.model.Located;
import org.starwright.model.Measure;
import org.starwright.model.ModelObject;
import org.starwright.store.Structure;

/** Spells out the annotations that dimensions and facts have with no more said. */
final class Defaults {
    private static final Map<String, String> TIME_LEVELS = Map.ofEntries(
            Map.entry("year", "years"),
            Map.entry("iso_year", "years"),
            Map.entry("fiscal_year", "years"),
            Map.entry("half", "half_years"),
            Map.entry("fiscal_half", "half_years"),
            Map.entry("quarter", "quarters"),
            Map.entry("fiscal_quarter", "quarters"),
            Map.entry("month", "months"),
            Map.entry("fiscal_month", "months"),
            Map.entry("week", "weeks"),
            Map.entry("iso_week", "weeks"),
            Map.entry("fiscal_week", "weeks"),
            Map.entry("date", "days"));
    private static final Map<String, String> CLOCK_LEVELS =
            Map.of("hour", "hours", "minute", "minutes", "second", "seconds");
    private static final Map<String, String> ORDINALS = Map.of("month_name", "month", "day_name", "day_of_week");

    private Defaults() {}

    static Definition dimension(Provider provider) {
        ModelObject owner = provider.owner();
        Map<String, String> times =
                owner instanceof Calendar ? TIME_LEVELS : owner instanceof Clock ? CLOCK_LEVELS : Map.of();
        String surrogate = provider.state().identity.get(0);
        List<Annotation> attributes = new ArrayList<>();
        for (String field : provider.fields().keySet()) {
            String ordinal = owner instanceof Calendar ? ORDINALS.get(field) : null;
            if (!field.equals(surrogate)) {
                attributes.add(attribute(owner, field)
                        .with(Option.TIME, times.get(field))
                        .with(Option.ORDINAL, provider.fields().containsKey(ordinal) ? ordinal : null)
                        .with(Option.HIDDEN, isBookkeeping(provider, field) ? "true" : null));
            }
        }
        return new Definition(
                name(owner), name(owner), owner.header().description(), null, null, hierarchies(provider), attributes);
    }

    private static boolean isBookkeeping(Provider provider, String field) {
        return Structure.ONE_VERSION.containsKey(field)
                && !provider.state().column(field).orElseThrow().holdsData();
    }

    private static List<Dimension.Hierarchy> hierarchies(Provider provider) {
        List<Dimension.Hierarchy> hierarchies = new ArrayList<>();
        if (provider.owner() instanceof Calendar calendar) {
            add(hierarchies, provider, "calendar", List.of("year", "quarter", "month", "date"));
            add(hierarchies, provider, "weeks", List.of("year", "week", "date"));
            add(hierarchies, provider, "iso_weeks", List.of("iso_year", "iso_week", "date"));
            add(hierarchies, provider, "fiscal", List.of("fiscal_year", "fiscal_quarter", "fiscal_month", "date"));
            hierarchies.addAll(calendar.hierarchies());
        } else if (provider.owner() instanceof Clock) {
            add(hierarchies, provider, "clock", List.of("hour", "minute", "second"));
        } else if (provider.owner() instanceof Dimension dimension) {
            if (dimension.tree() != null) {
                add(
                        hierarchies,
                        provider,
                        "tree",
                        provider.fields().keySet().stream()
                                .filter(field -> field.matches("level_\\d+"))
                                .toList());
            }
            hierarchies.addAll(dimension.hierarchies());
        }
        return hierarchies;
    }

    private static void add(
            List<Dimension.Hierarchy> hierarchies, Provider provider, String name, List<String> fields) {
        Position position = provider.owner().position();
        List<Located> levels = new ArrayList<>();
        for (String field : fields) {
            if (provider.fields().containsKey(field)) {
                levels.add(new Located(field, position));
            }
        }
        if (levels.size() > 1) {
            hierarchies.add(new Dimension.Hierarchy(new Located(name, position), levels));
        }
    }

    static Definition model(Fact fact, Provider provider) {
        List<Annotation> annotations = new ArrayList<>();
        Set<String> taken = new HashSet<>(provider.state().identity);
        for (Fact.Link link : fact.links()) {
            String key = link.name().text() + "_key";
            taken.add(key);
            annotations.add(Annotation.of(Action.LINK, link.name().position())
                    .with(Option.FIELD, key)
                    .with(Option.NAME, link.name().text())
                    .with(Option.SHARED, link.dimension().text()));
        }
        for (Measure measure : fact.measures()) {
            Annotation annotation = measure(measure, provider);
            annotations.add(annotation);
            if (measure.aggregate() == Measure.Aggregate.SUM || measure.aggregate() == Measure.Aggregate.AVG) {
                annotation.find(Option.FIELD).ifPresent(field -> taken.add(field.text()));
            }
        }
        for (String field : provider.fields().keySet()) {
            if (!taken.contains(field)) {
                annotations.add(attribute(fact, field).with(Option.DIMENSION, fact.name()));
            }
        }
        return new Definition(
                name(fact), name(fact), fact.header().description(), null, fact.time(), List.of(), annotations);
    }

    private static Annotation measure(Measure measure, Provider provider) {
        Located formula = measure.formula();
        Located column = measure.column();
        Annotation annotation = Annotation.of(
                        formula == null ? Action.MEASURE : Action.CALCULATED,
                        measure.name().position())
                .with(Option.NAME, measure.name().text())
                .with(Option.FORMAT, measure.format())
                .with(Option.DESCRIPTION, measure.description());
        if (formula != null) {
            return annotation.with(Option.FORMULA, formula.text());
        }
        // A count that is named after no column counts rows.
        boolean countsRows = column == null
                || (measure.aggregate() == Measure.Aggregate.COUNT
                        && !provider.state().has(column.text()));
        return annotation
                .with(Option.FIELD, column == null || countsRows ? null : column.text())
                .with(Option.AGGREGATE, measure.aggregate().name().toLowerCase(Locale.ROOT))
                .with(
                        Option.WHERE,
                        measure.where() == null ? null : measure.where().text())
                .with(Option.OVER_TIME, measure.balance() ? "last" : null);
    }

    private static Annotation attribute(ModelObject owner, String field) {
        return Annotation.of(Action.ATTRIBUTE, owner.position()).with(Option.FIELD, field);
    }

    static Located name(ModelObject object) {
        return new Located(object.name(), object.position());
    }
}
