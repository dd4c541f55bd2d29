package org.starwright.semantic.publish;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.starwright.engine.Engine;
import org.starwright.model.Annotation.Option;
import org.starwright.semantic.Link;
import org.starwright.semantic.Metric;
import org.starwright.semantic.SemanticModel;
import org.starwright.semantic.SharedDimension;
import org.starwright.sql.Column;
import org.starwright.sql.Sql;
import org.starwright.sql.SqlType;

/** Writes a Mondrian 3 schema: a cube for each model, over shared dimensions. */
final class MondrianSchema {
    private static final String MEMBER = "_member";

    private final Engine engine;
    private final Places places;
    private final Findings findings;
    private final Names sharedNames = new Names();
    private final Map<String, String> sharedByForm = new HashMap<>();
    private final List<Element> shared = new ArrayList<>();
    private final MdxFormula formulas = new MdxFormula();

    MondrianSchema(Engine engine, Places places, Findings findings) {
        this.engine = engine;
        this.places = places;
        this.findings = findings;
    }

    String text(String name, List<SemanticModel> models) {
        List<Element> cubes = models.stream().map(this::cube).toList();
        return "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
                + new Element("Schema")
                        .set("name", name)
                        .addAll(shared)
                        .addAll(cubes)
                        .print("");
    }

    private Element cube(SemanticModel model) {
        Star star = new Star(model, places);
        List<Metric> metrics = findings.expressible(model, metric -> {
            if (metric instanceof Metric.Calculated calculated) {
                formulas.nullable(calculated.formula());
            }
        });
        List<Link> links = model.links().stream()
                .filter(link -> !link.dimension().attributes().all().isEmpty())
                .toList();
        Set<String> padded = links.stream()
                .filter(link -> missesMembers(model, link))
                .map(Link::name)
                .collect(Collectors.toSet());
        Map<String, String> foreignKeys = new HashMap<>();
        links.forEach(link -> foreignKeys.put(
                link.name(), padded.contains(link.name()) ? paddedKey(star, link) : star.foreignKey(link)));
        MondrianMeasures measures = new MondrianMeasures(model, star, engine);
        String day = model.time() == null ? null : star.column(model.day(star::own), model.time(), "day");
        Places.Relation rows = star.rows();

        Names dimensions = new Names();
        dimensions.take("Measures");
        List<Element> parts =
                new ArrayList<>(List.of(MondrianLevels.table(rows, Names.identifier(model.name()) + "_rows")));
        for (Link link : links) {
            parts.add(new Element("DimensionUsage")
                    .set("name", dimensionName(model, dimensions, link.name()))
                    .set("source", sharedDimension(model, star, link, padded.contains(link.name())))
                    .set("foreignKey", rows.column(Objects.requireNonNull(foreignKeys.get(link.name())))));
        }
        MondrianLevels levels =
                new MondrianLevels(engine, model.provider(), rows, sentence -> findings.add(model, sentence));
        model.own()
                .forEach((name, attributes) -> parts.add(
                        levels.dimension(dimensionName(model, dimensions, name), name, attributes, null, "")));
        String days = dimensions.take("Balance date");
        if (day != null) {
            parts.add(days(
                    days, rows.column(day), Objects.requireNonNull(model.time()).type()));
        }
        parts.addAll(measures.elements(metrics, rows, days));
        findings.onlyLabelled(model, Findings.attributes(model), List.of(Option.FORMAT), "annotations");
        return new Element("Cube")
                .set("name", model.name())
                .set("description", model.definition().description())
                .addAll(parts);
    }

    private String dimensionName(SemanticModel model, Names names, String wish) {
        String name = names.take(wish);
        if (!name.equals(wish)) {
            findings.add(
                    model,
                    "the dimension %s is called %s, since Mondrian keeps that name for itself.".formatted(wish, name));
        }
        return name;
    }

    /** Mondrian's joins lose the rows that match no member. */
    private boolean missesMembers(SemanticModel model, Link link) {
        if (link.complete()) {
            return false;
        }
        boolean misses = !engine.query("SELECT 1 FROM %s f ANTI JOIN %s d ON %s = %s%s LIMIT 1"
                        .formatted(
                                model.provider().table(),
                                link.dimension().provider().table(),
                                link.ownValue(Sql.qualified("f", link.own().name())),
                                link.otherValue(Sql.qualified("d", link.other().name())),
                                link.currentOnly() ? " AND d.is_current" : ""))
                .isEmpty();
        if (!misses) {
            findings.add(
                    model,
                    "every row has a member of %s now. Mondrian would leave out a later row that has none, until you publish again."
                            .formatted(link.name()));
        }
        return misses;
    }

    private String memberName(String key) {
        return "CASE WHEN %1$s IS NULL THEN 'none' ELSE concat('key ', %1$s) END".formatted(key);
    }

    private String paddedKey(Star star, Link link) {
        String key = places.name("_key of " + link.name());
        star.join("LEFT JOIN (SELECT %s AS %s FROM %s) %s ON %s = %s"
                .formatted(
                        link.otherValue(star.own(link.other())),
                        key,
                        memberRows(star, link),
                        places.name("_members of " + link.name()),
                        link.ownValue(star.own(link.own())),
                        key));
        return star.column(memberName(key), null, "link");
    }

    private String memberRows(Star star, Link link) {
        return "%s f WHERE %s IS NOT NULL%s"
                .formatted(
                        places.from(link.dimension().provider()),
                        star.own(link.other()),
                        link.currentOnly() ? " AND f." + places.name("is_current") : "");
    }

    /** The members, and one of nulls for the rows that match none. */
    private Places.Relation paddedMembers(Star star, Link link) {
        Collection<Column> columns = link.dimension().provider().fields().values();
        return places.select(
                link.dimension().provider(),
                "SELECT %s AS %s, %s FROM %s UNION ALL SELECT 'none'%s"
                        .formatted(
                                memberName(link.otherValue(star.own(link.other()))),
                                places.name(MEMBER),
                                Sql.list(columns, star::own),
                                memberRows(star, link),
                                ", NULL".repeat(columns.size())));
    }

    /** Links share a dimension where they read its members alike. */
    private String sharedDimension(SemanticModel model, Star star, Link link, boolean padded) {
        SharedDimension dimension = link.dimension();
        Places.Relation members = padded ? paddedMembers(star, link) : star.members(link);
        String key = padded ? MEMBER : star.primaryKey(link);
        return sharedByForm.computeIfAbsent(
                List.of(dimension.name(), members, key).toString(), form -> {
                    String name = sharedNames.take(dimension.name());
                    shared.add(new MondrianLevels(
                                    engine, dimension.provider(), members, sentence -> findings.add(model, sentence))
                            .dimension(
                                    name,
                                    dimension.name(),
                                    dimension.attributes(),
                                    key,
                                    "members_" + (shared.size() + 1))
                            .set("description", dimension.definition().description()));
                    return name;
                });
    }

    private static Element days(String name, String column, SqlType type) {
        Element dimension = new Element("Dimension").set("name", name).set("visible", false);
        Element level = dimension
                .add("Hierarchy")
                .set("hasAll", true)
                .add("Level")
                .set("name", "Day")
                .set("column", column)
                .set("uniqueMembers", true);
        MondrianLevels.typed(level, type.isMoment() ? SqlType.DATE : type);
        return dimension;
    }
}
