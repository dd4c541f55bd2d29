package org.starwright.init;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.starwright.sql.Sql;

/** Drafts dimensions, and the tables that only they refer to. */
final class Dimensions {
    private static final int MOST_LOOKED_UP = 12;
    private static final int MOST_STEPS = 3;

    private final Schema schema;
    private final Roles roles;
    private final Map<Profile, Draft> drafts = new HashMap<>();
    private final Map<Profile, List<String>> inherited = new HashMap<>();

    /** Tables that refer to each other are looked up in one direction only. */
    private final Set<Profile> unfinished = new HashSet<>();

    Dimensions(Schema schema, Roles roles) {
        this.schema = schema;
        this.roles = roles;
    }

    Draft draft(Profile table) {
        Draft known = drafts.get(table);
        if (known != null) {
            return known;
        }
        String referrers = schema.to(table).stream()
                .map(reference -> reference.child().name)
                .distinct()
                .collect(Collectors.joining(", "));
        Draft draft = roles.of(table) == Roles.Role.SNOWFLAKE
                ? new Draft(
                        Draft.Section.TABLES,
                        table.name,
                        "A table of %s that is looked up into %s.".formatted(Star.rows(table), referrers))
                : new Draft(
                        Draft.Section.DIMENSIONS,
                        table.name,
                        "A dimension from %s, which %s."
                                .formatted(
                                        Star.rows(table),
                                        referrers.isEmpty()
                                                ? "describe things and not events"
                                                : "are referred to by " + referrers));
        drafts.put(table, draft.reading(table));
        Key key = schema.key(table).orElseThrow();
        draft.key(key);
        date(draft, table, key);
        unfinished.add(table);
        for (Reference reference : schema.from(table)) {
            if (reference.isToItself()) {
                lookUpParent(draft, reference);
            } else if (!unfinished.contains(reference.parent())) {
                lookUpAttributes(draft, reference);
            }
        }
        unfinished.remove(table);
        return draft;
    }

    private void date(Draft draft, Profile table, Key key) {
        Optional.ofNullable(table.table.fileDate()).ifPresent(draft.columns::remove);
        if (key.kind() == Key.Kind.EXTRACTS) {
            draft.settings.put(
                    "snapshot_at",
                    Objects.requireNonNull(
                            table.definitions.getOrDefault(key.time(), Map.of()).get("expr")));
            draft.settings.put("deletes", "missing");
            draft.reasons.add(
                    "Each file is a whole extract, dated by its name. A member that one lacks is marked as deleted.");
        } else if (key.kind() == Key.Kind.VERSIONS) {
            draft.settings.put("changed_at", Sql.name(key.time()));
        }
    }

    private static void lookUpParent(Draft draft, Reference reference) {
        Profile table = reference.child();
        String column = reference.columns().get(0);
        table.label(List.of(column, reference.key().columns().get(0)))
                .ifPresent(label -> draft.lookUp(reference.role() + "_" + label, reference, label));
        draft.reasons.add("%s names a row's parent: %s. For levels and paths, add tree: { parent: %s }."
                .formatted(column, reference.reason(), column));
    }

    private void lookUpAttributes(Draft draft, Reference reference) {
        Profile parent = reference.parent();
        draft(parent);
        Optional<String> label = parent.label(reference.key().columns());
        List<String> wanted = Stream.of(
                        label.stream(),
                        inherited.getOrDefault(parent, List.of()).stream().limit(MOST_STEPS),
                        schema.attributes(parent).stream()
                                .filter(column -> column.values() > 0)
                                .map(ColumnProfile::name))
                .flatMap(names -> names)
                .distinct()
                .limit(MOST_LOOKED_UP)
                .toList();
        String role = reference.role();
        for (String column : wanted) {
            String added =
                    draft.lookUp(column.startsWith(role + "_") ? column : role + "_" + column, reference, column);
            boolean isLabel = label.filter(column::equals).isPresent();
            if (isLabel || inherited.getOrDefault(parent, List.of()).contains(column)) {
                inherited
                        .computeIfAbsent(reference.child(), child -> new ArrayList<>())
                        .add(added);
            }
            if (isLabel && draft.section == Draft.Section.DIMENSIONS) {
                reference
                        .child()
                        .label(schema.keyColumns(reference.child()))
                        .ifPresent(own -> draft.hierarchies.put("by_" + role, List.of(added, own)));
            }
        }
        draft.reasons.add("%s brings in the columns of %s: %s."
                .formatted(String.join(", ", reference.columns()), parent.name, reference.reason()));
    }
}
