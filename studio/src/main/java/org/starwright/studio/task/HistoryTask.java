package org.starwright.studio.task;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.starwright.api.ModelDraft;
import org.starwright.model.Dimension;
import org.starwright.model.Fact;
import org.starwright.model.Located;
import org.starwright.model.ModelObject;
import org.starwright.sql.ColumnNames;
import org.starwright.studio.edit.Change;

/** Chooses what a change does to each column of the dimensions. */
final class HistoryTask implements Task {
    private static final int MOST_AT_ONCE = 6;
    private static final String HISTORY = "history";
    private static final List<String> HEADINGS = List.of("Column", "Type", "When its value changes");
    private static final List<String> LISTS = List.of(HISTORY, "fixed", "previous", "current");
    /** Each value names the model's lists that hold such a column. */
    private static final List<Option> TYPES = Option.labelled(
            "",
            "Type 1: overwrite it",
            HISTORY,
            "Type 2: start a new version",
            "fixed",
            "Type 0: keep the first value",
            "previous",
            "Type 3: keep the previous value beside it",
            "history previous",
            "Types 2 and 3: new version, with the previous value",
            "history current",
            "Type 6: new version, with the current value in all");

    @Override
    public Supplier<Proposal> fill(Form form, Workbench bench) {
        List<Option> dimensions = bench.objects(object -> object instanceof Dimension dimension
                && !dimension.junk()
                && !bench.model().semantics().isCopy(object.name()));
        form.section("Dimensions", dimensions.isEmpty() ? "The model has no dimension that could keep history." : "");
        String chosen = dimensions.isEmpty()
                ? ""
                : form.field("dimension", "Show")
                        .choice(
                                dimensions.size() > MOST_AT_ONCE
                                        ? dimensions
                                        : Option.orNone("All dimensions", dimensions),
                                "");
        List<Consumer<Change>> edits = new ArrayList<>();
        Set<String> versioned = new HashSet<>();
        for (Option option : dimensions) {
            if ((chosen.isEmpty() || chosen.equals(option.value()))
                    && bench.model().object(option.value(), null) instanceof Dimension dimension
                    && askTypes(form, bench, dimension, edits)) {
                versioned.add(dimension.name());
            }
        }
        askTimes(form, bench, versioned, edits);
        return () -> {
            Change change = bench.change();
            edits.forEach(edit -> edit.accept(change));
            Proposal proposal = new Proposal("Chose the history types.")
                    .changing(change)
                    .then(Link.toTask("Choose more history types", HISTORY));
            proposal.shown = chosen;
            return proposal;
        };
    }

    /** Returns whether the dimension is to have versions. */
    private static boolean askTypes(Form form, Workbench bench, Dimension dimension, List<Consumer<Change>> edits) {
        String name = dimension.name();
        List<String> key = Located.texts(dimension.key());
        form.section(name, "One member for each " + String.join(" and ", key) + ".");
        String dating =
                dimension.changedAt() == null ? "" : dimension.changedAt().text();
        if (dimension.snapshotAt() == null) {
            Set<String> times = new LinkedHashSet<>(bench.columns(name, HistoryTask::isTime));
            Optional.of(dating).filter(sql -> !sql.isEmpty()).ifPresent(times::add);
            String dated = form.field(Form.name("changed", name, dating), "A change of " + name + " dates from")
                    .choice(Option.orNone("The run that finds it", Option.of(times)), dating);
            if (!dated.equals(dating)) {
                edits.add(change -> set(change, Change.path(bench.pathOf(name, change), "changed_at"), dated));
            }
        }
        List<ModelDraft.Field> fields = bench.fields(name).stream()
                .filter(field -> field.stored() && !field.generated() && !key.contains(field.name()))
                .toList();
        Map<String, List<String>> before = lists(dimension, fields);
        Map<String, List<String>> after = new HashMap<>();
        before.forEach((list, columns) -> after.put(list, new ArrayList<>(columns)));
        for (ModelDraft.Field field : fields) {
            form.row(HEADINGS);
            form.words(field.name());
            form.words(field.type());
            String present = LISTS.stream()
                    .filter(list -> before.getOrDefault(list, List.of()).contains(field.name()))
                    .collect(Collectors.joining(" "));
            boolean usual = TYPES.stream().anyMatch(type -> type.value().equals(present));
            String type = form.field(
                            Form.name("type", name, field.name(), present), "History of " + name + "." + field.name())
                    .choice(
                            usual ? TYPES : Option.join(Option.labelled(present, "As it is: " + present), TYPES),
                            present);
            after.forEach((list, columns) -> {
                if (!type.contains(list)) {
                    columns.remove(field.name());
                } else if (!columns.contains(field.name())) {
                    columns.add(field.name());
                }
            });
        }
        for (String list : LISTS) {
            List<String> columns = after.getOrDefault(list, List.of());
            if (!columns.equals(before.get(list))) {
                edits.add(change -> relist(change, Change.path(bench.pathOf(name, change), list), columns));
            }
        }
        return !after.getOrDefault(HISTORY, List.of()).isEmpty();
    }

    private static Map<String, List<String>> lists(Dimension dimension, List<ModelDraft.Field> fields) {
        Dimension.History history = dimension.history();
        List<String> fixed = Located.texts(history.fixed());
        List<String> untracked = Stream.concat(
                        fixed.stream(),
                        Stream.of(dimension.changedAt(), dimension.snapshotAt())
                                .filter(Objects::nonNull)
                                .map(Located::text))
                .toList();
        List<String> tracked = history.all()
                ? fields.stream()
                        .map(ModelDraft.Field::name)
                        .filter(column -> !untracked.contains(column))
                        .toList()
                : Located.texts(history.tracked());
        return Map.of(
                HISTORY,
                tracked,
                "fixed",
                fixed,
                "previous",
                Located.texts(history.previous()),
                "current",
                Located.texts(history.current()));
    }

    /** Changes a list item by item, so that the others keep their spelling and comments. */
    private static void relist(Change change, List<Object> path, List<String> columns) {
        List<String> written = change.items(path).stream()
                .map(item -> ColumnNames.normalize(item.toString()))
                .toList();
        columns.stream().filter(column -> !written.contains(column)).forEach(column -> change.append(path, column));
        for (int index = written.size() - 1; index >= 0; index--) {
            if (!columns.contains(written.get(index))) {
                change.remove(Change.path(path, index));
            }
        }
    }

    private static void set(Change change, List<Object> path, String value) {
        if (value.isEmpty()) {
            change.remove(path);
        } else {
            change.put(path, value);
        }
    }

    /** A fact needs a time to choose among a member's versions. */
    private static void askTimes(Form form, Workbench bench, Set<String> versioned, List<Consumer<Change>> edits) {
        for (ModelObject object : bench.model().objects()) {
            if (object instanceof Fact fact
                    && fact.time() == null
                    && fact.links().stream()
                            .anyMatch(link -> link.at() == null
                                    && versioned.contains(link.dimension().text()))) {
                form.section(
                        fact.name(), "It links to a dimension with versions, so it needs a date that says which one.");
                List<String> times = bench.columns(fact.name(), HistoryTask::isTime);
                String time = form.field(Form.name("time", fact.name()), "A row of " + fact.name() + " happened at")
                        .required()
                        .choice(Option.of(times), times.size() == 1 ? times.get(0) : "");
                edits.add(change -> change.put(Change.path(bench.pathOf(fact.name(), change), "time"), time));
            }
        }
    }

    private static boolean isTime(ModelDraft.Field field) {
        return !field.generated() && field.type().matches("date|timestamp");
    }
}
