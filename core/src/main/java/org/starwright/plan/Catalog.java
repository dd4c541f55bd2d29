package org.starwright.plan;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.starwright.engine.SqlParser;
import org.starwright.error.StarwrightException;
import org.starwright.model.Annotation;
import org.starwright.model.Clock;
import org.starwright.model.Definition;
import org.starwright.model.Enumeration;
import org.starwright.model.Fact;
import org.starwright.model.Located;
import org.starwright.model.Measure;
import org.starwright.model.Model;
import org.starwright.model.ModelObject;
import org.starwright.model.ObjectKind;
import org.starwright.model.View;

/** The model's datasets, views and enumerations by name, and which of them each one reads. */
public final class Catalog {
    private final Model model;
    private final UserSql sql;
    private final Map<String, Dataset> datasets = new LinkedHashMap<>();
    private final Map<String, ModelObject> owners = new LinkedHashMap<>();
    private final Map<String, List<String>> viewNeeds = new HashMap<>();
    private final Map<String, List<Located>> lookedUpColumns = new HashMap<>();

    public Catalog(Model model, SqlParser parser) {
        this.model = model;
        this.sql = new UserSql(model, parser);
        DatasetBinder binder = new DatasetBinder(model, sql);
        for (ModelObject object : model.objects()) {
            owners.put(object.name(), object);
            for (Dataset dataset : isCopy(object.name()) ? List.<Dataset>of() : binder.bind(object)) {
                datasets.put(dataset.name(), dataset);
                owners.put(dataset.name(), object);
                dataset.fields()
                        .values()
                        .forEach(field -> field.needs()
                                .forEach(need -> wanted(need.object()).addAll(need.columns())));
            }
            if (object instanceof View view) {
                viewNeeds.put(
                        view.name(),
                        sql.objects(view.sql().text(), view.sql().position(), view.name()).values().stream()
                                .distinct()
                                .toList());
            } else if (object instanceof Enumeration enumeration) {
                enumeration
                        .of()
                        .forEach(
                                column -> wanted(column.object()).add(new Located(column.column(), column.position())));
            }
        }
    }

    private List<Located> wanted(String object) {
        return lookedUpColumns.computeIfAbsent(object, name -> new ArrayList<>());
    }

    public Model model() {
        return model;
    }

    public UserSql sql() {
        return sql;
    }

    public Set<String> names() {
        return owners.keySet();
    }

    public Collection<Dataset> datasets() {
        return datasets.values();
    }

    public Optional<Dataset> findDataset(String name) {
        return Optional.ofNullable(datasets.get(name));
    }

    public Dataset dataset(String name) {
        return findDataset(name).orElseThrow();
    }

    public ModelObject owner(String name) {
        return Objects.requireNonNull(owners.get(name), name);
    }

    public ObjectKind kind(String name) {
        return findDataset(name)
                .map(Dataset::kind)
                .orElseGet(() -> owner(name) instanceof View
                        ? ObjectKind.VIEW
                        : isCopy(name) ? ObjectKind.COPY : ObjectKind.ENUMERATION);
    }

    /** Whether it is the read-only copy of another project's shared dimension. */
    public boolean isCopy(String name) {
        return model.semantics().isCopy(name);
    }

    /** Where it is stored, if it is. */
    public String table(String name) {
        return findDataset(name)
                .map(Dataset::table)
                .orElseGet(() -> owner(name).header().table());
    }

    /** Whether the warehouse holds it. A view is held if all that it reads is. */
    public boolean isStored(String name) {
        // A database view would write out its SQL, and with it any value from the environment.
        if (rawOf(name).isPresent()
                || (owners.get(name) instanceof View view
                        && !model.databases()
                                .redact(view.sql().text())
                                .equals(view.sql().text()))) {
            return false;
        }
        return findDataset(name)
                .map(Dataset::isStored)
                .orElseGet(() -> wholeNeeds(name).stream()
                        .allMatch(need -> need.equals(Dataset.numbersOf(name)) || isStored(need)));
    }

    /** The columns that lookups and enumerations read of it. */
    public List<Located> lookedUpColumns(String name) {
        return lookedUpColumns.getOrDefault(name, List.of());
    }

    /** The dataset whose raw stage the name stands for, if it is of the form {@code raw.NAME}. */
    public Optional<Dataset> rawOf(String name) {
        if (!name.startsWith(UserSql.RAW + ".") || owners.containsKey(name)) {
            return Optional.empty();
        }
        String object = name.substring(UserSql.RAW.length() + 1);
        return Optional.of(findDataset(object)
                .or(() -> findDataset(Dataset.numbersOf(object)))
                .orElseThrow(() -> StarwrightException.model(
                        owner(object).position(),
                        object + " has no source of its own, so there is no " + name + ".",
                        "Read " + object + " itself.")));
    }

    /** What its source or its SQL reads whole, raw stages included. */
    public List<String> wholeNeeds(String name) {
        if (datasets.containsKey(name)) {
            return dataset(name).sourceNeeds();
        }
        return viewNeeds.getOrDefault(
                name, datasets.containsKey(Dataset.numbersOf(name)) ? List.of(Dataset.numbersOf(name)) : List.of());
    }

    /** The objects and raw stages that a view reads, also through other views. Any other name stands for itself. */
    public Set<String> beneath(String name) {
        Set<String> reached = new LinkedHashSet<>();
        collectBeneath(name, reached);
        reached.removeAll(viewNeeds.keySet());
        return reached;
    }

    private void collectBeneath(String name, Set<String> reached) {
        if (reached.add(name)) {
            viewNeeds.getOrDefault(name, List.of()).forEach(need -> collectBeneath(need, reached));
        }
    }

    /** What must be finished before it is read: its whole needs, with each raw stage replaced by what that reads. */
    public Set<String> finishedNeeds(String name) {
        Set<String> finished = new LinkedHashSet<>();
        collectFinished(name, finished, new ArrayList<>(List.of(name)));
        return finished;
    }

    private void collectFinished(String name, Set<String> finished, List<String> path) {
        for (String need : wholeNeeds(name)) {
            Optional<Dataset> raw = rawOf(need);
            if (raw.isEmpty()) {
                finished.add(need);
            } else if (path.contains(raw.get().name())) {
                throw StarwrightException.model(
                        raw.get().position(),
                        "The source of %s reads its own raw stage: %s -> %s."
                                .formatted(raw.get().name(), String.join(" -> ", path), need),
                        "Give it a source that does not lead back to it.");
            } else {
                collectFinished(
                        raw.get().name(),
                        finished,
                        Stream.concat(path.stream(), Stream.of(raw.get().name()))
                                .toList());
            }
        }
    }

    /** What its stored rows follow: what it looks up, links to or enumerates. */
    public Set<String> followed(String name) {
        Set<String> followed = new LinkedHashSet<>();
        findDataset(name).ifPresent(dataset -> {
            followed.addAll(dataset.lookedUp());
            dataset.links().forEach(link -> followed.add(link.dimension().text()));
            if (dataset.is(ObjectKind.TRANSLATION)) {
                followed.add(dataset.owner().name());
            }
        });
        if (!datasets.containsKey(name) && owner(name) instanceof Enumeration enumeration) {
            enumeration.of().forEach(column -> followed.add(column.object()));
        }
        return followed;
    }

    public Set<String> needs(String name) {
        Set<String> needs = finishedNeeds(name);
        needs.addAll(followed(name));
        return needs;
    }

    /** Everything in the model that decides what its rows are. */
    public String definition(String name) {
        StringBuilder definition =
                new StringBuilder(owner(name).header().signature()).append('\n').append(model.timezone());
        definition.append(new TreeSet<>(Located.texts(lookedUpColumns(name))));
        findDataset(name).ifPresent(dataset -> {
            dataset.fields().values().forEach(field -> definition.append(field.matching()));
            for (Fact.Link link : dataset.links()) {
                if (isCopy(link.dimension().text())) {
                    definition.append(owner(link.dimension().text()).header().signature());
                }
                findDataset(link.dimension().text())
                        .ifPresent(target -> definition.append(List.of(
                                target.key(),
                                target.hasVersions(),
                                target.ignoresCase(),
                                target.owner() instanceof Clock clock ? clock.every() : "")));
            }
            if (dataset.owner() instanceof Fact fact) {
                definition.append(new TreeSet<>(Located.texts(measuredColumns(fact))));
            }
        });
        definition.append(isLinked(name) && owner(name) instanceof Enumeration);
        return definition.toString();
    }

    public boolean isLinked(String name) {
        return datasets.values().stream()
                .flatMap(dataset -> dataset.links().stream())
                .anyMatch(link -> link.dimension().text().equals(name));
    }

    /** The columns that a fact's measures aggregate or test, and its link values that annotations name. */
    public List<Located> measuredColumns(Fact fact) {
        List<Located> columns = new ArrayList<>();
        for (Measure measure : fact.measures()) {
            // A count that is named after no column counts rows.
            if (measure.column() != null
                    && !(measure.aggregate() == Measure.Aggregate.COUNT
                            && measure.column()
                                    .text()
                                    .equalsIgnoreCase(measure.name().text()))) {
                columns.add(measure.column());
            }
            columns.addAll(sql.columns(
                    measure.where(), fact.name() + ", measure " + measure.name().text()));
        }
        Set<String> linkValues = fact.links().stream()
                .flatMap(link -> link.by().stream())
                .map(Located::text)
                .collect(Collectors.toSet());
        model.semantics().models().stream()
                .filter(definition -> definition.providerOrName().equals(fact.name()))
                .flatMap(definition -> annotatedColumns(definition, fact))
                .filter(column -> linkValues.contains(column.text()))
                .forEach(columns::add);
        return columns;
    }

    /** A link annotation that repeats one of the fact's own links goes by that link's key, and needs no column. */
    private Stream<Located> annotatedColumns(Definition definition, Fact fact) {
        List<Located> columns =
                new ArrayList<>(Stream.ofNullable(definition.time()).toList());
        for (Annotation annotation : definition.annotations()) {
            String shared = annotation
                    .find(Annotation.Option.SHARED)
                    .map(name -> model.semantics().sharedDimensions().stream()
                            .filter(own -> own.isNamed(name.text()))
                            .findFirst()
                            .map(Definition::providerOrName)
                            .orElse(name.text()))
                    .orElse("");
            if (fact.links().stream()
                    .noneMatch(link -> link.by().size() == 1
                            && link.dimension().text().equalsIgnoreCase(shared)
                            && link.by().get(0).text().equals(annotation.text(Annotation.Option.FIELD)))) {
                annotation.find(Annotation.Option.FIELD).ifPresent(columns::add);
            }
            annotation.find(Annotation.Option.ORDINAL).ifPresent(columns::add);
            columns.addAll(sql.columns(
                    annotation.find(Annotation.Option.WHERE).orElse(null),
                    definition.name().text() + ", measure " + annotation.name()));
        }
        return columns.stream();
    }
}
