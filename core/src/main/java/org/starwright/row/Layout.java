package org.starwright.row;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.starwright.error.Hints;
import org.starwright.error.StarwrightException;
import org.starwright.model.ColumnSpec;
import org.starwright.model.Dimension;
import org.starwright.model.Fact;
import org.starwright.model.Located;
import org.starwright.model.ObjectKind;
import org.starwright.model.Rows;
import org.starwright.model.Source;
import org.starwright.plan.Catalog;
import org.starwright.plan.Dataset;
import org.starwright.plan.Field;
import org.starwright.plan.SourceSystem;

/** Which of a dataset's columns are read, stored and privately kept, given the columns that its source has. */
public final class Layout {
    private final Dataset dataset;
    private final Catalog catalog;
    private final NamedColumns named;
    private final Map<String, ColumnSpec> specs = new LinkedHashMap<>();

    /** The source column behind each working column that is read. */
    private final Map<String, String> sources = new LinkedHashMap<>();

    private final Set<String> visible = new LinkedHashSet<>();
    private final List<String> stored;
    private final Set<String> linkOnly = new LinkedHashSet<>();
    private final Set<String> kept = new LinkedHashSet<>();
    private final Set<String> needed = new LinkedHashSet<>();

    /**
     * Fits the model's columns to the source's.
     *
     * @param open whether the source has shown no header, so that any column that the model names may be in it
     */
    public Layout(Dataset dataset, Catalog catalog, Collection<String> sourceColumns, boolean open) {
        this.dataset = dataset;
        this.catalog = catalog;
        this.named = new NamedColumns(dataset, catalog);
        dataset.rows().columns().forEach(spec -> specs.put(spec.name().text(), spec));
        Set<String> available = new LinkedHashSet<>(sourceColumns);
        if (open) {
            named.ownReferences()
                    .map(Located::text)
                    .filter(name -> !specs.containsKey(name) && !name.startsWith("_"))
                    .forEach(available::add);
            specs.values().stream()
                    .filter(this::readsSource)
                    .map(Layout::sourceOf)
                    .forEach(available::add);
        }
        placeColumns(available);
        named.all().forEach(this::require);
        this.stored = chooseStored();
        chooseKept();
    }

    private static String sourceOf(ColumnSpec spec) {
        return spec.source() == null ? spec.name().text() : spec.source().text();
    }

    private boolean readsSource(ColumnSpec spec) {
        Field field = dataset.fields().get(spec.name().text());
        return field == null || field.readsSource();
    }

    private void placeColumns(Set<String> available) {
        for (String column : available) {
            List<String> renamed = specs.values().stream()
                    .filter(spec -> spec.source() != null && sourceOf(spec).equals(column))
                    .map(spec -> spec.name().text())
                    .toList();
            visible.addAll(renamed);
            if (renamed.isEmpty() || specs.containsKey(column)) {
                visible.add(column);
            }
            if (!specs.containsKey(column)) {
                sources.put(column, column);
            }
        }
        for (ColumnSpec spec : specs.values()) {
            String name = spec.name().text();
            visible.add(name);
            if (readsSource(spec)) {
                boolean optional = (spec.defaultValue() != null && spec.derivation() == null && spec.source() == null)
                        || sourceOf(spec).equals(Field.FILE)
                        || (dataset.is(ObjectKind.TRANSLATION) && sourceOf(spec).equals("system"));
                if (!available.contains(sourceOf(spec)) && !optional) {
                    throw StarwrightException.model(
                            spec.name().position(),
                            "%s: the source has no column '%s'.".formatted(dataset.name(), sourceOf(spec)),
                            Hints.nearest(sourceOf(spec), available)
                                    + " If it has another name there, write %s: { source: THAT_NAME }."
                                            .formatted(name));
                }
                sources.put(dataset.has(name) ? Field.original(name) : name, sourceOf(spec));
            }
        }
        sources.put(Field.FILE, Field.FILE);
    }

    private void require(Located column) {
        if (!sources.containsKey(column.text()) && !dataset.has(column.text())) {
            throw StarwrightException.model(
                    column.position(),
                    "%s has no column '%s'.".formatted(dataset.name(), column.text()),
                    Hints.nearest(column.text(), visible));
        }
    }

    private List<String> chooseStored() {
        Rows rows = dataset.rows();
        Set<String> must = named.mustStore().map(Located::text).collect(Collectors.toSet());
        for (Located dropped : rows.drop()) {
            if (must.contains(dropped.text())) {
                throw StarwrightException.model(
                        dropped.position(),
                        "%s: '%s' is in 'drop', but the table needs it for its key, history or tree."
                                .formatted(dataset.name(), dropped.text()),
                        "Take it out of 'drop'.");
            }
        }
        Set<String> chosen = new HashSet<>(must);
        if (!(dataset.owner() instanceof Dimension dimension && dimension.junk())) {
            chosen.addAll(rows.keep() == null ? visible : Located.texts(rows.keep()));
        }
        Located.texts(rows.drop()).forEach(chosen::remove);
        List<String> columns = Stream.concat(visible.stream(), sources.keySet().stream())
                .distinct()
                .filter(chosen::contains)
                .toList();
        if (columns.isEmpty() && !dataset.is(ObjectKind.FACT)) {
            if (visible.isEmpty() && rows.source() instanceof Source.FilePatterns files) {
                throw StarwrightException.data(
                        files.position(),
                        "%s: %s is empty, without even a header, so its columns are unknown."
                                .formatted(dataset.name(), String.join(", ", Located.texts(files.patterns()))),
                        "Supply the file with its header or, to start with an empty table, declare the 'columns'.");
            }
            throw StarwrightException.model(
                    dataset.position(),
                    dataset.name() + " has no column to store.",
                    "Give its source a header, or declare its 'columns'.");
        }
        return columns;
    }

    private void chooseKept() {
        Set<String> otherUses = new HashSet<>(Located.texts(
                dataset.rows().keep() == null ? List.of() : dataset.rows().keep()));
        Stream.concat(named.mustStore(), named.alsoKept()).forEach(column -> otherUses.add(column.text()));
        dataset.fields().values().stream()
                .filter(field -> !field.isInternal())
                .forEach(field -> otherUses.addAll(field.workingReads()));
        if (dataset.owner() instanceof Fact fact) {
            otherUses.addAll(Located.texts(catalog.measuredColumns(fact)));
        }
        named.linkColumns()
                .map(Located::text)
                .filter(column -> !otherUses.contains(column))
                .forEach(linkOnly::add);

        List<String> roots = new ArrayList<>(stored);
        Stream.of(named.linkColumns(), named.alsoKept(), named.lookedUp())
                .flatMap(Function.identity())
                .forEach(column -> roots.add(column.text()));
        List<String> options = dataset.fields().values().stream()
                .filter(Field::isInternal)
                .map(Field::name)
                .toList();
        List<String> required = specs.values().stream()
                .filter(ColumnSpec::required)
                .map(spec -> spec.name().text())
                .toList();
        // A test that can change its answer is put to the stored rows again, so its inputs are kept.
        List<String> tests = Stream.concat(
                        required.stream(),
                        options.stream()
                                .filter(name ->
                                        !Set.of(Field.TIME, Field.CHANGED).contains(name)))
                .filter(dataset::dependsOnOthers)
                .toList();
        kept.addAll(
                dataset.closure(Stream.concat(roots.stream(), tests.stream()).toList()));
        kept.removeIf(column -> options.contains(column)
                && Stream.of(Field.linkTime(""), "_moment_").noneMatch(column::startsWith)
                && dataset.fields().values().stream()
                        .noneMatch(field -> column.equals(SourceSystem.of(field).column())));
        needed.addAll(dataset.closure(
                Stream.of(roots, options, required).flatMap(List::stream).toList()));
    }

    /** The columns that users see, in order, including those that a link may replace. */
    public List<String> stored() {
        return stored;
    }

    /** The columns that nothing uses but links. */
    public Set<String> linkOnly() {
        return linkOnly;
    }

    /** Every column that the warehouse must be able to give back, the stored ones first. */
    public Set<String> kept() {
        return kept;
    }

    /** Whether anything uses the working column. */
    public boolean needs(String column) {
        return needed.contains(column);
    }

    /** The source column behind a working column that is read and not computed. */
    public Optional<String> sourceOf(String column) {
        return Optional.ofNullable(sources.get(column));
    }

    public Optional<ColumnSpec> spec(String column) {
        return Optional.ofNullable(specs.get(column));
    }

    /**
     * The working columns that are read. Those that {@code where} reads come first, so that a row's first misfit tells
     * whether the filter saw true values.
     */
    public List<String> inputs() {
        Set<String> filtering = dataset.closure(List.of(Field.WHERE));
        return sources.keySet().stream()
                .filter(needed::contains)
                .sorted(Comparator.comparing(column -> !filtering.contains(column)))
                .toList();
    }

    /** The columns that decide whether two rows of one key say the same. */
    public List<String> compared() {
        return Stream.concat(stored.stream(), named.linkColumns().map(Located::text))
                .distinct()
                .toList();
    }
}
