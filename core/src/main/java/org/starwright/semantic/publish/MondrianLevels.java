package org.starwright.semantic.publish;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.apache.commons.text.CaseUtils;
import org.jspecify.annotations.Nullable;
import org.starwright.engine.Engine;
import org.starwright.model.Annotation;
import org.starwright.model.Annotation.Option;
import org.starwright.semantic.Attribute;
import org.starwright.semantic.Attributes;
import org.starwright.semantic.DataChecks;
import org.starwright.semantic.Provider;
import org.starwright.sql.Column;
import org.starwright.sql.Sql;
import org.starwright.sql.SqlType;

/** Writes the hierarchies of one Mondrian dimension: those of the model, and one for each other attribute. */
final class MondrianLevels {
    private final Engine engine;
    private final Provider provider;
    private final Places.Relation relation;
    private final Consumer<String> findings;

    MondrianLevels(Engine engine, Provider provider, Places.Relation relation, Consumer<String> findings) {
        this.engine = engine;
        this.provider = provider;
        this.relation = relation;
        this.findings = findings;
    }

    static Element table(Places.Relation relation, String alias) {
        if (relation.sql() == null) {
            return new Element("Table")
                    .set("schema", relation.location().schema())
                    .set("name", relation.location().table());
        }
        Element view = new Element("View").set("alias", alias);
        view.add("SQL").set("dialect", "generic").text(relation.sql());
        return view;
    }

    /**
     * The dimension.
     *
     * @param primaryKey null where the attributes are in the cube's own rows
     */
    Element dimension(String name, String title, Attributes attributes, @Nullable String primaryKey, String alias) {
        boolean isTime = attributes.all().stream()
                .anyMatch(attribute -> attribute.annotation().has(Option.TIME));
        Element dimension = new Element("Dimension").set("name", name).set("type", isTime ? "TimeDimension" : null);
        Names names = new Names();
        List<Attributes.Hierarchy> hierarchies = new ArrayList<>(attributes.hierarchies());
        attributes
                .loose()
                .forEach(attribute -> hierarchies.add(new Attributes.Hierarchy(attribute.name(), List.of(attribute))));
        for (Attributes.Hierarchy hierarchy : hierarchies) {
            String own = names.take(hierarchy.name());
            Element element = dimension
                    .add("Hierarchy")
                    .set("name", own.equalsIgnoreCase(title) ? null : own)
                    .set("hasAll", true)
                    .set("primaryKey", primaryKey == null ? null : relation.column(primaryKey))
                    .set("visible", hierarchy.levels().stream().allMatch(Attribute::isHidden) ? "false" : null)
                    .addAll(primaryKey == null ? List.of() : List.of(table(relation, alias)));
            for (int depth = 1; depth <= hierarchy.levels().size(); depth++) {
                addLevel(element, hierarchy.levels().subList(0, depth), isTime);
            }
        }
        return dimension;
    }

    private void addLevel(Element hierarchy, List<Attribute> path, boolean isTime) {
        Attribute attribute = path.get(path.size() - 1);
        Annotation annotation = attribute.annotation();
        String time = Objects.requireNonNullElse(annotation.text(Option.TIME), "undefined");
        Element level = typed(
                        hierarchy
                                .add("Level")
                                .set("name", attribute.name())
                                .set("column", relation.column(attribute.column())),
                        attribute.column().type())
                .set("uniqueMembers", isUnique(path))
                .set("ordinalColumn", ordinal(path))
                .set("levelType", isTime ? "Time" + CaseUtils.toCamelCase(time, true, '_') : null)
                .set("visible", attribute.isHidden() ? "false" : null)
                .set("description", annotation.text(Option.DESCRIPTION));
        if (annotation.has(Option.GEO) || annotation.has(Option.FORMAT)) {
            Element labels = level.add("Annotations");
            annotation.find(Option.GEO).ifPresent(role -> {
                labels.add("Annotation").set("name", "Data.Role").text("Geography");
                labels.add("Annotation").set("name", "Geo.Role").text(role.text());
            });
            annotation
                    .find(Option.FORMAT)
                    .ifPresent(format ->
                            labels.add("Annotation").set("name", "Format").text(format.text()));
        }
        for (int index = 0; index < attribute.coordinates().size(); index++) {
            level.add("Property")
                    .set("name", index == 0 ? "latitude" : "longitude")
                    .set("column", relation.column(attribute.coordinates().get(index)))
                    .set("type", "Numeric");
        }
    }

    /** Left alone, Mondrian reads integers and flags as 32-bit numbers, and decimals as doubles. */
    static Element typed(Element level, SqlType type) {
        return level.set("type", type(type))
                .set(
                        "internalType",
                        type.is(SqlType.Kind.INTEGER)
                                ? "long"
                                : type.is(SqlType.Kind.BOOLEAN) || type.isNumber() ? "Object" : null);
    }

    private static String type(SqlType type) {
        return switch (type.kind()) {
            case INTEGER -> "Integer";
            case DECIMAL, DOUBLE -> "Numeric";
            case BOOLEAN -> "Boolean";
            case DATE -> "Date";
            case TIMESTAMP -> "Timestamp";
            case TIME -> "Time";
            case TEXT, UNTYPED, OTHER -> "String";
        };
    }

    /** A false claim gives wrong totals with no error, so null and the unknown member must bear it out too. */
    private boolean isUnique(List<Attribute> path) {
        return path.size() == 1
                || (path.get(path.size() - 1).annotation().flag(Option.UNIQUE)
                        && engine.query(DataChecks.ambiguous(
                                                path, provider.table().toString()) + " LIMIT 1")
                                .isEmpty());
    }

    /** Mondrian makes a member for each ordinal of a value. */
    private @Nullable String ordinal(List<Attribute> path) {
        Attribute attribute = path.get(path.size() - 1);
        Column ordinal = attribute.ordinal();
        if (ordinal == null) {
            return null;
        }
        String several =
                "SELECT 1 FROM %1$s GROUP BY %2$s HAVING count(DISTINCT %3$s) + max(CAST(%3$s IS NULL AS INTEGER)) > 1 LIMIT 1"
                        .formatted(
                                provider.table(),
                                Sql.list(path, level -> Sql.name(level.column().name())),
                                Sql.name(ordinal.name()));
        if (engine.query(several).isEmpty()) {
            return relation.column(ordinal);
        }
        findings.accept("%s is sorted by its own values, since one of them has several values of its ordinal, %s."
                .formatted(attribute.name(), ordinal.name()));
        return null;
    }
}
