package org.starwright.semantic.publish;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.api.Dump;
import org.snakeyaml.engine.v2.api.DumpSettings;
import org.snakeyaml.engine.v2.common.FlowStyle;
import org.snakeyaml.engine.v2.schema.CoreSchema;
import org.starwright.model.Annotation;
import org.starwright.model.Annotation.Option;
import org.starwright.semantic.Attribute;
import org.starwright.semantic.Attributes;
import org.starwright.semantic.Link;
import org.starwright.semantic.Metric;
import org.starwright.semantic.SemanticModel;
import org.starwright.sql.SqlType;

/** Writes one model for Cube: a cube of its rows, joined to a cube for each link. Titles keep the names as they are. */
final class CubeModel {
    /** Cube reads a member's name as Python, and then as JavaScript. */
    private static final Set<String> RESERVED =
            Set.of(("and arguments as assert async await break case catch class const continue debugger def default del"
                            + " delete do elif else enum eval except export extends false finally for from function global if implements import in"
                            + " instanceof interface is lambda let new nonlocal not null or package pass private protected public raise return sql static"
                            + " super switch this throw true try typeof undefined var void while with yield constructor")
                    .split(" ", -1));

    private static final List<Option> LABELS =
            List.of(Option.FORMAT, Option.ORDINAL, Option.TIME, Option.GEO, Option.LATITUDE, Option.LONGITUDE);

    private final SemanticModel model;
    private final Places places;
    private final Findings findings;
    private final Names cubeNames;
    private final Star star;
    private final Names members = new Names();

    CubeModel(SemanticModel model, Places places, Findings findings, Names cubeNames) {
        this.model = model;
        this.places = places;
        this.findings = findings;
        this.cubeNames = cubeNames;
        this.star = new Star(model, places);
    }

    private static String identifier(String name) {
        String identifier = Names.identifier(name);
        return RESERVED.contains(identifier) ? identifier + "_" : identifier;
    }

    /** Cube reads each text as a template, in which these signs would start code. */
    private static String text(String text) {
        return Pattern.compile("[\\\\{}$\\r\\n]")
                .matcher(text)
                .replaceAll(sign -> "\\\\u%04x".formatted((int) sign.group().charAt(0)));
    }

    String text() {
        String name = cubeNames.take(identifier(model.name()));
        List<Metric> metrics = findings.expressible(model, Findings::refuseBalance);
        Map<String, @Nullable String> inputs = new HashMap<>();
        model.metrics().aggregated().stream()
                .filter(metric -> !metric.isBalance())
                .forEach(metric -> inputs.put(metric.name(), star.input(metric)));
        List<String> foreignKeys = model.links().stream().map(star::foreignKey).toList();
        List<String> identity = model.provider().state().identity;
        List<String> key = identity.isEmpty() ? List.of(star.column("row_number() OVER ()", null, "row")) : identity;
        Places.Relation rows = star.rows();

        List<Object> cubes = new ArrayList<>();
        List<Object> joins = new ArrayList<>();
        for (int index = 0; index < foreignKeys.size(); index++) {
            Link link = model.links().get(index);
            String linked = cubeNames.take(name + "_" + Names.identifier(link.name()));
            members.take(linked);
            cubes.add(linkedCube(linked, link));
            joins.add(map(
                    "name",
                    linked,
                    "relationship",
                    "many_to_one",
                    "sql",
                    "%s = {%s}.%s"
                            .formatted(
                                    column(rows, foreignKeys.get(index)),
                                    linked,
                                    text(places.name(star.members(link).column(star.primaryKey(link)))))));
        }
        Map<String, String> measureNames = new HashMap<>();
        metrics.forEach(metric -> measureNames.put(metric.name(), members.take(identifier(metric.name()))));
        Map<String, Object> cube = cube(name, model.name(), model.definition().description(), rows);
        cube.putAll(map("joins", joins));
        cube.putAll(dimensions(rows, key, model.own(), members));
        cube.putAll(map(
                "measures",
                metrics.stream()
                        .map(metric -> measure(metric, measureNames, rows, inputs.get(metric.name())))
                        .toList()));
        cubes.add(0, cube);
        findings.onlyLabelled(
                model,
                Stream.concat(Findings.attributes(model), metrics.stream().map(Metric::annotation)),
                LABELS,
                "meta");
        return new Dump(DumpSettings.builder()
                        .setDefaultFlowStyle(FlowStyle.BLOCK)
                        .setSplitLines(false)
                        .setDereferenceAliases(true)
                        .setSchema(new CoreSchema())
                        .build())
                .dumpToString(Map.of("cubes", cubes));
    }

    private Map<String, Object> linkedCube(String name, Link link) {
        Places.Relation relation = star.members(link);
        Map<String, Object> cube =
                cube(name, link.name(), link.dimension().definition().description(), relation);
        cube.putAll(dimensions(
                relation,
                List.of(star.primaryKey(link)),
                Map.of(link.name(), link.dimension().attributes()),
                new Names()));
        return cube;
    }

    private Map<String, Object> cube(
            String name, String title, @Nullable String description, Places.Relation relation) {
        String sql = relation.sql();
        return map(
                "name",
                name,
                "title",
                label(title),
                "description",
                label(description),
                sql == null ? "sql_table" : "sql",
                text(sql == null ? places.table(relation.location()) : sql));
    }

    private Map<String, Object> dimensions(
            Places.Relation relation, List<String> key, Map<String, Attributes> groups, Names names) {
        List<Object> dimensions = new ArrayList<>();
        List<Object> hierarchies = new ArrayList<>();
        groups.forEach((group, attributes) -> {
            Map<String, String> identifiers = new HashMap<>();
            for (Attribute attribute : attributes.all()) {
                String name = names.take(identifier(attribute.name()), identifier(group + " " + attribute.name()));
                identifiers.put(attribute.name(), name);
                dimensions.add(member(
                        name,
                        attribute.annotation(),
                        column(relation, attribute.column().name()),
                        type(attribute.column().type()),
                        group));
            }
            for (Attributes.Hierarchy hierarchy : attributes.hierarchies()) {
                hierarchies.add(map(
                        "name", names.take(Names.identifier(hierarchy.name()) + "_hierarchy"),
                        "title", label(hierarchy.name()),
                        "levels",
                                hierarchy.levels().stream()
                                        .map(level -> identifiers.get(level.name()))
                                        .toList()));
            }
        });
        key.forEach(column -> dimensions.add(map(
                "name",
                names.take("row_key"),
                "sql",
                column(relation, column),
                "type",
                "string",
                "primary_key",
                true)));
        return map("dimensions", dimensions, "hierarchies", hierarchies);
    }

    private Map<String, Object> measure(
            Metric metric, Map<String, String> names, Places.Relation rows, @Nullable String input) {
        String name = Objects.requireNonNull(names.get(metric.name()));
        if (metric instanceof Metric.Calculated calculated) {
            // The measures are marked by a character that no formula holds, so that the rest can be escaped.
            String sql = text(calculated.formula().sql(other -> "\0" + names.get(other) + "\0"))
                    .replaceAll("\0(\\w+)\0", "{CUBE.$1}");
            return member(name, metric.annotation(), sql, "number", null);
        }
        String type = ((Metric.Aggregated) metric).aggregate().name().toLowerCase(Locale.ROOT);
        return member(name, metric.annotation(), input == null ? "1" : column(rows, input), type, null);
    }

    private static Map<String, Object> member(
            String name, Annotation annotation, String sql, String type, @Nullable String dimension) {
        Map<String, Object> meta = map("dimension", label(dimension));
        LABELS.forEach(option -> meta.putAll(map(option.word(), label(annotation.text(option)))));
        return map(
                "name",
                name,
                "title",
                label(annotation.name()),
                "description",
                label(annotation.text(Option.DESCRIPTION)),
                "sql",
                sql,
                "type",
                type,
                "public",
                annotation.flag(Option.HIDDEN) ? Boolean.FALSE : null,
                "meta",
                meta.isEmpty() ? null : meta);
    }

    /** Cube's YAML reader would take a text such as 2024-05-01 for a date. */
    private static @Nullable String label(@Nullable String text) {
        return text == null ? null : text(text).replaceFirst("^(\\d)(?=\\d{3}-)", "\\\\u003$1");
    }

    private String column(Places.Relation relation, String column) {
        return "{CUBE}." + text(places.name(relation.column(column)));
    }

    private static String type(SqlType type) {
        return type.isNumber()
                ? "number"
                : type.isMoment() ? "time" : type.is(SqlType.Kind.BOOLEAN) ? "boolean" : "string";
    }

    /** Keys and values in turn. Nulls and empty lists are left out. */
    private static Map<String, Object> map(@Nullable Object... entries) {
        Map<String, Object> map = new LinkedHashMap<>();
        for (int index = 0; index < entries.length; index += 2) {
            Object value = entries[index + 1];
            if (value != null && !(value instanceof List<?> list && list.isEmpty())) {
                map.put(String.valueOf(entries[index]), value);
            }
        }
        return map;
    }
}
