package org.starwright.plan;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.starwright.error.Position;
import org.starwright.error.StarwrightException;
import org.starwright.model.Enumeration;
import org.starwright.model.Fact;
import org.starwright.model.Located;
import org.starwright.model.ObjectKind;

/** Orders the steps of objects that depend on each other, column by column. Only a loop of columns is an error. */
final class StepOrder {
    private final Catalog catalog;
    private final List<String> members;
    private final Map<Step, Set<Step>> waitsFor = new LinkedHashMap<>();

    StepOrder(Catalog catalog, List<String> members) {
        this.catalog = catalog;
        this.members = members;
        for (String member : members) {
            catalog.findDataset(member).ifPresentOrElse(this::addDataset, () -> addWhole(member));
        }
    }

    private void addDataset(Dataset dataset) {
        String name = dataset.name();
        Step read = new Step.Read(name);
        waitsFor.put(read, stores(catalog.finishedNeeds(name)));
        Set<Step> beforeCheck = new LinkedHashSet<>(List.of(read));
        for (Field field : dataset.fields().values()) {
            Set<Step> before = columns(dataset, field.workingReads());
            if (field.isFrozen()) {
                before.addAll(columns(
                        dataset,
                        dataset.key().stream()
                                .filter(column ->
                                        !dataset.closure(List.of(column)).contains(field.name()))
                                .toList()));
            }
            field.needs().forEach(need -> before.addAll(stepsBehind(need)));
            Step derive = new Step.Derive(name, field.name());
            waitsFor.put(derive, before);
            beforeCheck.add(derive);
        }
        beforeCheck.addAll(stores(dataset.links().stream()
                .filter(link -> link.unmatched() == Fact.Unmatched.REJECT)
                .map(link -> link.dimension().text())
                .toList()));
        waitsFor.put(new Step.Check(name), beforeCheck);
        Set<Step> beforeStore = stores(
                dataset.links().stream().map(link -> link.dimension().text()).toList());
        if (dataset.is(ObjectKind.TRANSLATION)) {
            beforeStore.addAll(stores(List.of(dataset.owner().name())));
        }
        beforeStore.add(new Step.Check(name));
        waitsFor.put(new Step.Store(name), beforeStore);
    }

    private void addWhole(String name) {
        Set<Step> before = stores(catalog.finishedNeeds(name));
        if (catalog.owner(name) instanceof Enumeration enumeration) {
            enumeration
                    .of()
                    .forEach(of -> before.addAll(
                            stepsBehind(new Need(of.object(), List.of(new Located(of.column(), of.position()))))));
        }
        waitsFor.put(new Step.Store(name), before);
    }

    private Set<Step> stepsBehind(Need need) {
        Optional<Dataset> target =
                catalog.findDataset(need.object()).filter(dataset -> members.contains(dataset.name()));
        List<String> columns = new ArrayList<>(Located.texts(need.columns()));
        if (target.isEmpty() || columns.isEmpty()) {
            return stores(List.of(need.object()));
        }
        Dataset dataset = target.get();
        // A member without versions has its key as soon as its business key is known.
        if (dataset.is(ObjectKind.DIMENSION) && !dataset.hasVersions()) {
            columns.removeIf(dataset.surrogate()::equals);
        }
        if (columns.stream().anyMatch(dataset::generates)) {
            return stores(List.of(need.object()));
        }
        Stream.concat(dataset.key().stream(), Stream.of(Field.TIME, Field.DELETED, Field.WHERE))
                .filter(column -> !dependsOnGroup(dataset, column))
                .forEach(columns::add);
        return columns(dataset, columns);
    }

    private boolean dependsOnGroup(Dataset dataset, String column) {
        return dataset.closure(List.of(column)).stream()
                .map(dataset.fields()::get)
                .filter(Objects::nonNull)
                .flatMap(field -> field.needs().stream())
                .anyMatch(need -> members.contains(need.object()));
    }

    private static Set<Step> columns(Dataset dataset, Collection<String> columns) {
        Set<Step> steps = new LinkedHashSet<>();
        columns.stream().filter(dataset::has).forEach(column -> steps.add(new Step.Derive(dataset.name(), column)));
        steps.add(new Step.Read(dataset.name()));
        return steps;
    }

    private Set<Step> stores(Collection<String> objects) {
        return objects.stream()
                .filter(members::contains)
                .map(Step.Store::new)
                .collect(Collectors.toCollection(LinkedHashSet::new));
    }

    List<Step> steps() {
        Set<Step> done = new LinkedHashSet<>();
        List<Step> pending = new ArrayList<>(waitsFor.keySet());
        pending.sort(Comparator.comparingInt(this::lateness));
        while (!pending.isEmpty()) {
            Step next = pending.stream()
                    .filter(step -> done.containsAll(before(step)))
                    .findFirst()
                    .orElseThrow(() -> loop(pending));
            pending.remove(next);
            done.add(next);
        }
        return List.copyOf(done);
    }

    private Set<Step> before(Step step) {
        return waitsFor.getOrDefault(step, Set.of());
    }

    /** Bad rows are found before anything is stored, and a dimension's key has its type before a fact is read. */
    private int lateness(Step step) {
        if (step instanceof Step.Read) {
            return catalog.kind(step.object()) == ObjectKind.FACT ? 1 : 0;
        }
        return step instanceof Step.Derive ? 2 : step instanceof Step.Check ? 3 : 4;
    }

    private StarwrightException loop(List<Step> stuck) {
        List<Step> path = new ArrayList<>();
        Step step =
                stuck.stream().filter(Step.Derive.class::isInstance).findFirst().orElse(stuck.get(0));
        while (!path.contains(step)) {
            path.add(step);
            step = before(step).stream().filter(stuck::contains).findFirst().orElseThrow();
        }
        List<Step> loop = path.subList(path.indexOf(step), path.size());
        List<String> labels =
                new ArrayList<>(loop.stream().map(this::label).distinct().toList());
        labels.add(labels.get(0));
        Position position = step instanceof Step.Derive derive
                ? field(derive).position()
                : catalog.owner(step.object()).position();
        boolean ofColumns = loop.stream().allMatch(Step.Derive.class::isInstance);
        return StarwrightException.model(
                position,
                "These need each other in a loop: " + String.join(" -> ", labels) + ".",
                ofColumns
                        ? "Compute one of them from other columns."
                        : generatedColumnIn(loop)
                                .map(column ->
                                        column + " is added only once the rows are stored, so they cannot depend on it."
                                                + " Read it in a view, or in a table that they do not need.")
                                .orElse(
                                        "A view, 'from' or 'sql' needs the finished whole of what it names. To read an object's source instead, name raw.NAME."));
    }

    /** A column that the store adds, and for which one step of the loop waits. */
    private Optional<String> generatedColumnIn(List<Step> loop) {
        return loop.stream()
                .flatMap(step -> step instanceof Step.Derive derive ? field(derive).needs().stream() : Stream.empty())
                .filter(need -> loop.contains(new Step.Store(need.object())))
                .flatMap(need -> catalog.findDataset(need.object()).stream()
                        .flatMap(
                                target -> Located.texts(need.columns()).stream().filter(target::generates))
                        .map(column -> need.object() + "." + column))
                .findFirst();
    }

    private String label(Step step) {
        return step instanceof Step.Derive derive
                ? step.object() + "." + field(derive).label()
                : step.object();
    }

    private Field field(Step.Derive step) {
        return Objects.requireNonNull(catalog.dataset(step.object()).fields().get(step.column()));
    }
}
