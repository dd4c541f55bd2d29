package org.starwright.init;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.starwright.engine.Engine;

/** Decides the model's objects for a set of tables. */
final class Star {
    private static final List<String> GENERATED = List.of("is_inferred");
    private static final List<String> GENERATED_BY_HISTORY =
            List.of("valid_from", "valid_to", "is_current", "version", "is_deleted");

    final Names names;
    final Calendar calendar;

    private final List<Draft> drafts = new ArrayList<>();
    private final List<FactDraft> facts = new ArrayList<>();
    private final Map<String, List<String>> enumerated = new HashMap<>();
    private final Map<String, String> enumerations = new HashMap<>();

    private Star(Names names, boolean hasOwnDates) {
        this.names = names;
        this.calendar = new Calendar(names.claim(hasOwnDates ? "calendar" : "date"));
    }

    static List<Draft> design(Engine engine, List<SourceTable> tables) {
        Names names = Names.ofObjects();
        List<String> objects =
                tables.stream().map(table -> names.claim(table.title())).toList();
        List<Profile> profiles = new ArrayList<>();
        for (SourceTable table : tables) {
            Set<String> generated = new HashSet<>(GENERATED);
            Stream.concat(objects.stream(), Stream.of("date")).forEach(object -> generated.add(object + "_key"));
            if (table.fileDate() != null
                    || table.columns().stream().anyMatch(column -> Vocabulary.CHANGE_TIME.fits(column.name()))) {
                generated.addAll(GENERATED_BY_HISTORY);
            }
            Profile profile = new Profile(engine, objects.get(profiles.size()), table, generated);
            profiles.add(profile);
            names.avoidKeys(profile.columnNames());
        }
        return new Star(names, objects.contains("date") || objects.contains("dim_date")).draft(new Schema(profiles));
    }

    private List<Draft> draft(Schema schema) {
        schema.tables.stream().flatMap(table -> schema.from(table).stream()).forEach(Star::matchTypes);
        Roles roles = new Roles(schema);
        Dimensions dimensions = new Dimensions(schema, roles);
        schema.tables.stream()
                .filter(table -> roles.of(table) == Roles.Role.DIMENSION)
                .forEach(dimensions::draft);
        Facts factDrafts = new Facts(this, schema, roles);
        for (Profile table : schema.tables) {
            switch (roles.of(table)) {
                case FACT -> factDrafts.fact(table);
                case HEADER -> factDrafts.header(table);
                case DIMENSION, SNOWFLAKE -> add(dimensions.draft(table));
                case EMPTY ->
                    add(new Draft(Draft.Section.TABLES, table.name, "A table, since it has no rows yet to tell more.")
                            .reading(table));
            }
        }
        schema.tables.stream()
                .filter(table -> schema.key(table).filter(Key::isDated).isPresent())
                .forEach(table -> keepHistory(dimensions.draft(table)));
        calendar.draft().ifPresent(draft -> drafts.add(0, draft));
        return drafts;
    }

    /** Digits that refer to a key of text are text too. */
    private static void matchTypes(Reference reference) {
        reference.match().forEach((column, target) -> {
            if (reference.child().column(column).isInteger()
                    && reference.parent().column(target.toString()).isText()) {
                reference
                        .child()
                        .definitions
                        .computeIfAbsent(column, unused -> new LinkedHashMap<>())
                        .put("type", "text");
            }
        });
    }

    private void keepHistory(Draft dimension) {
        if (facts.stream().anyMatch(fact -> fact.isTimelessAndLinks(dimension.name))) {
            dimension.reasons.add(
                    "Only the latest values are kept, since a fact that links to it has no time to choose a version by.");
        } else {
            dimension.settings.put("history", "all");
            dimension.reasons.add("Every change is kept as a version.");
        }
    }

    Draft add(Draft draft) {
        drafts.add(draft);
        return draft;
    }

    FactDraft fact(Draft draft) {
        FactDraft fact = new FactDraft(this, add(draft));
        facts.add(fact);
        return fact;
    }

    /** The enumeration of a column, which all the facts with a column of that name feed. */
    String enumeration(Profile table, ColumnProfile column, String feeder) {
        String identity = column.name();
        List<String> feeders = enumerated.computeIfAbsent(identity, unused -> new ArrayList<>());
        feeders.add(feeder);
        return enumerations.computeIfAbsent(identity, unused -> {
            Draft draft = add(new Draft(
                    Draft.Section.ENUMERATIONS,
                    names.claim(column.name()),
                    "An enumeration, since %s.%s repeats %s labels."
                            .formatted(table.name, identity, column.distinct())));
            draft.settings.put("of", feeders);
            return draft.name;
        });
    }

    static String rows(Profile table) {
        return String.format(Locale.ROOT, table.rows == 1 ? "%,d row" : "%,d rows", table.rows);
    }
}
