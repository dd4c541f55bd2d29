package org.starwright.load;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.starwright.error.StarwrightException;
import org.starwright.fact.LinkChecks;
import org.starwright.model.ColumnSpec;
import org.starwright.model.Derivation;
import org.starwright.model.Source;
import org.starwright.plan.Dataset;
import org.starwright.plan.Field;
import org.starwright.row.Layout;
import org.starwright.row.Portion;
import org.starwright.row.RunContext;
import org.starwright.source.Familiarity;
import org.starwright.source.Input;
import org.starwright.source.Memory;
import org.starwright.source.Staged;
import org.starwright.source.stage.StageRequest;
import org.starwright.sql.SqlType;
import org.starwright.state.ObjectState;
import org.starwright.state.StoredRows;

/** The portions that a load reads, fitted to the model's columns and staged as typed rows. */
final class Reading {
    private final Dataset dataset;
    private final ObjectState state;
    private final List<Portion> portions;
    private final SourceColumns columns;
    private final Layout layout;
    private final Set<String> codes;
    private final Staged staged;

    Reading(
            Run run,
            Dataset dataset,
            ObjectState state,
            List<Portion> portions,
            GroupLoad neighbours,
            Set<String> codes,
            @Nullable Familiarity familiarity) {
        this.dataset = dataset;
        this.state = state;
        this.portions = portions;
        this.codes = codes;
        this.columns = new SourceColumns(dataset, state, portions);
        RunContext context = run.context();
        this.layout = new Layout(
                dataset,
                context.catalog(),
                columns.firstBatches().keySet(),
                columns.firstBatches().isEmpty());
        columns.requireNoneVanished(layout, state.sourceColumns.keySet());
        Lexicons lexicons = new Lexicons(run, dataset, layout, neighbours.names());
        List<Input> inputs = layout.inputs().stream()
                .filter(input -> !layout.sourceOf(input).orElseThrow().equals(Field.FILE))
                .map(input -> input(
                        input,
                        LinkChecks.typeFor(context, dataset, layout, input, neighbours)
                                .or(() -> databaseType(run, input)),
                        lexicons))
                .toList();
        this.staged = run.reader()
                .stage(
                        new StageRequest(
                                dataset.name(),
                                portions.stream().map(Portion::part).toList(),
                                inputs,
                                dataset.rows().read(),
                                memory(inputs),
                                // A digest is of cells alone, and a file's name is none.
                                inputs.size() == layout.inputs().size() ? familiarity : null),
                        context.settings().withRows());
        if (state.loads > 0 && dataset.isStored() && !dataset.isReplaced()) {
            inputs.stream()
                    .filter(input ->
                            input.verbatim() && input.type() == null && isStaged(input.name(), SqlType.TEXT::equals))
                    .forEach(input -> requireSpelling(input, context.stored(state)));
        }
    }

    private boolean isStaged(String input, Predicate<SqlType> as) {
        return staged.columns().stream().anyMatch(column -> column.name().equals(input) && as.test(column.type()));
    }

    private void requireSpelling(Input code, StoredRows stored) {
        stored.findInput(code.name(), code.source())
                .filter(column -> LostSpellings.of(column, state))
                .ifPresent(column -> {
                    throw StarwrightException.data(
                            code.position(),
                            "%s.%s is now matched against text, but is stored as %s, which has not kept how its values were spelt."
                                    .formatted(dataset.name(), code.source(), column.type()),
                            "Read it afresh with: run --rebuild %s. Or declare its type, to go on with the stored values."
                                    .formatted(dataset.owner().name()));
                });
    }

    /** Whether any of these codes was not known to be one, and may have lost its spelling. */
    boolean misreads(Set<String> known) {
        return known.stream()
                .anyMatch(code -> !codes.contains(code)
                        && layout.spec(code).map(ColumnSpec::type).isEmpty()
                        && isStaged(code, type -> !type.is(SqlType.Kind.TEXT) && !type.is(SqlType.Kind.UNTYPED)));
    }

    private Optional<SqlType> databaseType(Run run, String input) {
        return dataset.rows().source() instanceof Source.Database && !portions.isEmpty()
                ? run.objects()
                        .databases()
                        .of(dataset, false)
                        .typeOf(layout.sourceOf(input).orElseThrow())
                : Optional.empty();
    }

    private Input input(String name, Optional<SqlType> linkType, Lexicons lexicons) {
        String source = layout.sourceOf(name).orElseThrow();
        // A column that is computed from its own source value declares the result's type, unless it only has a default.
        Optional<ColumnSpec> spec = layout.spec(name)
                .or(() -> dataset.fields().values().stream()
                        .filter(field -> Field.original(field.name()).equals(name))
                        .map(Field::spec)
                        .findFirst());
        Optional<ColumnSpec> typed = spec.filter(own -> own.derivation() == null);
        boolean translated = dataset.fields().values().stream()
                .anyMatch(field -> field.spec().derivation() instanceof Derivation.Translate translate
                        && field.workingName(translate.column().text()).equals(name));
        boolean isText =
                portions.stream().noneMatch(portion -> portion.file().label().isEmpty())
                        || dataset.rows().source() instanceof Source.Inline;
        SqlType type =
                typed.map(ColumnSpec::type).or(() -> linkType).orElse(translated && isText ? SqlType.TEXT : null);
        return new Input(
                name,
                source,
                type,
                typed.map(ColumnSpec::format).orElse(null),
                spec.map(ColumnSpec::trim).orElse(true),
                typed.map(ColumnSpec::round).orElse(false),
                codes.contains(name),
                spec.map(own -> own.name().position()).orElse(dataset.position()),
                () -> lexicons.of(name));
    }

    /** The warehouse remembers by source column, so that renaming or computing a column forgets nothing. */
    private Memory memory(List<Input> inputs) {
        return new Memory(byInput(inputs, state.recognisedTypes), byInput(inputs, state.spellings));
    }

    private static Map<String, String> byInput(List<Input> inputs, Map<String, String> bySource) {
        return inputs.stream()
                .filter(input -> bySource.containsKey(input.source()))
                .collect(Collectors.toMap(Input::name, input -> bySource.getOrDefault(input.source(), "")));
    }

    void remember() {
        state.sourceColumns = new LinkedHashMap<>(columns.firstBatches());
        new TreeMap<>(staged.memory().types())
                .forEach((input, type) ->
                        layout.sourceOf(input).ifPresent(source -> state.recognisedTypes.put(source, type)));
        new TreeMap<>(staged.memory().spellings())
                .forEach((input, spelling) ->
                        layout.sourceOf(input).ifPresent(source -> state.spellings.put(source, spelling)));
    }

    List<Portion> portions() {
        return portions;
    }

    Layout layout() {
        return layout;
    }

    Staged staged() {
        return staged;
    }
}
