package org.starwright.init;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.starwright.sql.Sql;

/** Drafts facts, with their headers folded in and the dimensions of a flat table pulled out. */
final class Facts {
    private final Star star;
    private final Schema schema;
    private final Roles roles;

    Facts(Star star, Schema schema, Roles roles) {
        this.star = star;
        this.schema = schema;
        this.roles = roles;
    }

    void fact(Profile table) {
        List<Dependencies.Entity> entities =
                schema.outward(table).isEmpty() ? new Dependencies(table).entities() : List.of();
        if (!entities.isEmpty()) {
            flat(table, entities);
            return;
        }
        boolean bridge = schema.outward(table).size() > 1
                && schema.linkedColumns(table).size() == table.columns().size();
        FactDraft fact = star.fact(new Draft(
                        Draft.Section.FACTS,
                        table.name,
                        (bridge
                                        ? "A bridge of %s, which only pair the members of dimensions."
                                        : "A fact of %s, to which no other table refers.")
                                .formatted(Star.rows(table)))
                .reading(table));
        grain(fact.draft, table, schema.key(table), table.table.accumulates());
        if (bridge && !table.table.accumulates()) {
            fact.draft.settings.put("load", "replace");
        }
        linkOwn(fact, table);
        schema.outward(table).stream().filter(this::isToHeader).forEach(reference -> fold(fact, reference));
        dateByFile(fact, table, fact.draft);
        fact.measure(table, schema.attributes(table));
        fact.finish();
    }

    private boolean isToHeader(Reference reference) {
        return roles.of(reference.parent()) == Roles.Role.HEADER;
    }

    private static void grain(Draft draft, Profile table, Optional<Key> key, boolean appends) {
        key.ifPresent(draft::key);
        if (key.isEmpty()) {
            draft.settings.put("load", appends ? "append" : "replace");
            draft.reasons.add("No columns are surely its key, so every row is kept, identical ones too, and "
                    + (appends ? "each new file is appended." : "each load replaces the last."));
            table.columns().stream()
                    .limit(1)
                    .filter(column -> Keys.isOwn(table, column)
                            && column.distinct() * 10 > column.rows() * 7
                            && !table.isKey(List.of(column.name())))
                    .forEach(column -> draft.warnings.add(
                            "%1$s looks like the key, but some of its values repeat or are empty, and each such row counts. To count it once, write 'key: %1$s' in place of 'load'."
                                    .formatted(column.name())));
        }
    }

    /** The date in a file's name matters where it is part of the key, or the rows have no date. */
    private void dateByFile(FactDraft fact, Profile table, Draft reader) {
        String fileDate = table.table.fileDate();
        if (fileDate == null) {
            return;
        }
        if (!table.hasDates() && schema.outward(table).stream().noneMatch(this::isToHeader)) {
            fact.describe(table, table.column(fileDate), () -> fileDate);
        } else if (!schema.keyColumns(table).contains(fileDate)) {
            reader.columns.remove(fileDate);
        }
    }

    private void linkOwn(FactDraft fact, Profile table) {
        for (Reference reference : schema.outward(table)) {
            if (!isToHeader(reference)) {
                fact.link(reference.parent().name, reference.role(), reference.columns());
                fact.draft.reasons.add("%s links to %s: %s."
                        .formatted(
                                String.join(", ", reference.columns()), reference.parent().name, reference.reason()));
            }
        }
        Set<String> linked = schema.linkedColumns(table);
        table.columns().stream()
                .filter(column -> !linked.contains(column.name()))
                .forEach(column -> fact.describe(table, column, column::name));
    }

    private void fold(FactDraft fact, Reference toHeader) {
        Profile header = toHeader.parent();
        UnaryOperator<String> fetch = column ->
                fact.draft.lookUp(fact.draft.has(column) ? toHeader.role() + "_" + column : column, toHeader, column);
        fact.draft.reasons.add("It takes the links and dates of its header %s by %s: %s."
                .formatted(header.name, String.join(", ", toHeader.columns()), toHeader.reason()));
        for (Reference reference : schema.outward(header)) {
            boolean hasItsOwn = schema.outward(toHeader.child()).stream()
                    .anyMatch(own -> own.parent().equals(reference.parent())
                            && own.columns().equals(reference.columns()));
            if (!hasItsOwn) {
                fact.link(
                        reference.parent().name,
                        reference.role(),
                        reference.columns().stream().map(fetch).toList());
            }
        }
        schema.attributes(header).forEach(column -> fact.describe(header, column, () -> fetch.apply(column.name())));
    }

    void header(Profile table) {
        Draft draft = star.add(new Draft(
                        Draft.Section.TABLES,
                        table.name,
                        "A header of %s, folded into %s. It is merged, so that old lines keep their header."
                                .formatted(
                                        Star.rows(table),
                                        schema.to(table).stream()
                                                .map(reference -> reference.child().name)
                                                .distinct()
                                                .collect(Collectors.joining(", "))))
                .reading(table));
        Key key = schema.key(table).orElseThrow();
        draft.key(key);
        draft.settings.put("load", "merge");
        schema.outward(table)
                .forEach(reference -> draft.reasons.add("%s links to %s: %s."
                        .formatted(
                                String.join(", ", reference.columns()), reference.parent().name, reference.reason())));
        if (hasSums(schema.attributes(table))) {
            FactDraft totals = totals(table.name, table.name, table, key);
            linkOwn(totals, table);
            totals.draft.reasons.removeAll(draft.reasons);
            totals.measure(table, schema.attributes(table));
            totals.finish();
        }
    }

    private static boolean hasSums(List<ColumnProfile> columns) {
        return columns.stream()
                .anyMatch(column ->
                        Measures.aggregate(column).filter("sum"::equals).isPresent());
    }

    private FactDraft totals(String header, String rows, Profile table, Key key) {
        Draft draft = new Draft(
                        Draft.Section.FACTS,
                        star.names.claim(header + "_totals"),
                        "A fact for the header's own measures, which would count once for each line if the lines had them.")
                .from(rows, table);
        draft.key(key);
        return star.fact(draft);
    }

    private void flat(Profile table, List<Dependencies.Entity> entities) {
        Draft rows = star.add(new Draft(
                        Draft.Section.TABLES,
                        star.names.claim(table.name + "_rows"),
                        "The flat table of %s, read for the objects below and not stored.".formatted(Star.rows(table)))
                .reading(table));
        rows.settings.put("store", false);
        FactDraft fact = star.fact(new Draft(
                        Draft.Section.FACTS,
                        table.name,
                        "A fact of %s, without the columns that describe its dimensions.".formatted(Star.rows(table)))
                .from(rows.name, table));
        Map<String, String> dimensions = new LinkedHashMap<>();
        List<String> moved = new ArrayList<>();
        for (Dependencies.Entity entity : entities) {
            if (!entity.header()) {
                dimensions.put(entity.key(), pullOut(table, rows.name, entity));
                moved.addAll(entity.attributes());
            }
        }
        grain(fact.draft, table, schema.key(table).filter(key -> Collections.disjoint(key.columns(), moved)), false);
        List<ColumnProfile> left = new ArrayList<>(table.columns());
        left.removeIf(column -> moved.contains(column.name()));
        linkFlat(fact, table, left, dimensions);
        dateByFile(fact, table, rows);
        for (Dependencies.Entity header :
                entities.stream().filter(Dependencies.Entity::header).toList()) {
            List<ColumnProfile> own =
                    header.attributes().stream().map(table::column).toList();
            List<ColumnProfile> numbers = own.stream()
                    .filter(column -> !dimensions.containsKey(column.name())
                            && Measures.aggregate(column).isPresent())
                    .toList();
            left.removeIf(column -> numbers.contains(column) || column.name().equals(header.key()));
            if (!numbers.isEmpty()) {
                numbers.forEach(column -> moved.add(column.name()));
                FactDraft totals = totals(
                        thing(header),
                        rows.name,
                        table,
                        Key.unique(List.of(header.key()), "its rows agree in all these columns"));
                narrow(totals.draft, table, header);
                linkFlat(totals, table, own, dimensions);
                totals.measure(table, numbers);
                totals.finish();
            }
        }
        left.removeIf(column -> schema.keyColumns(table).contains(column.name()));
        // A price in a dimension still belongs to each line's amount.
        table.columns().stream()
                .filter(column -> Vocabulary.PRICE.fits(column.name())
                        && entities.stream()
                                .anyMatch(entity ->
                                        !entity.header() && entity.attributes().contains(column.name())))
                .forEach(price -> {
                    moved.remove(price.name());
                    left.add(price);
                });
        if (!moved.isEmpty()) {
            fact.draft.settings.put("drop", moved);
        }
        fact.measure(table, left);
        fact.finish();
    }

    private static void linkFlat(
            FactDraft fact, Profile table, List<ColumnProfile> columns, Map<String, String> dimensions) {
        for (ColumnProfile column : columns) {
            String dimension = dimensions.get(column.name());
            if (dimension == null) {
                fact.describe(table, column, column::name);
            } else {
                fact.link(dimension, dimension, List.of(column.name()));
            }
        }
    }

    private static String thing(Dependencies.Entity entity) {
        String stem = Vocabulary.stem(entity.key()).replaceFirst("_name$", "");
        return stem.isEmpty() ? entity.key() : stem;
    }

    private String pullOut(Profile table, String rows, Dependencies.Entity entity) {
        Draft draft = star.add(new Draft(
                        Draft.Section.DIMENSIONS,
                        star.names.claim(thing(entity)),
                        "A dimension that the rows of %s repeat.".formatted(table.name))
                .from(rows, table));
        draft.key(Key.unique(
                List.of(entity.key()),
                "rows that agree in it also agree in " + String.join(", ", entity.attributes())));
        narrow(draft, table, entity);
        return draft.name;
    }

    private static void narrow(Draft draft, Profile table, Dependencies.Entity entity) {
        draft.settings.put(
                "keep",
                Stream.concat(Stream.of(entity.key()), entity.attributes().stream())
                        .toList());
        if (table.hasNulls(List.of(entity.key()))) {
            draft.settings.put("where", Sql.name(entity.key()) + " IS NOT NULL");
        }
    }
}
