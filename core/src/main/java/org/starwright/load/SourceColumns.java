package org.starwright.load;

import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.starwright.error.Position;
import org.starwright.error.StarwrightException;
import org.starwright.model.Located;
import org.starwright.model.ObjectKind;
import org.starwright.model.Source;
import org.starwright.plan.Dataset;
import org.starwright.plan.Field;
import org.starwright.row.Layout;
import org.starwright.row.Portion;
import org.starwright.state.ObjectState;

/** The columns that a dataset's source has and has had. A new one is welcome, and one that vanishes stops the run. */
final class SourceColumns {
    private final Dataset dataset;

    /** Each column, with the first batch that had it. */
    private final Map<String, Long> firstBatches = new LinkedHashMap<>();

    private final List<Portion> portions;

    SourceColumns(Dataset dataset, ObjectState state, List<Portion> portions) {
        this.dataset = dataset;
        this.portions = portions.stream()
                .filter(portion -> portion.reading() != Portion.Reading.RETRIED
                        && !portion.part().columns().isEmpty())
                .toList();
        // The columns of a query or of inline rows are the model's own choice.
        if (isExternal() || this.portions.isEmpty()) {
            firstBatches.putAll(state.sourceColumns);
        }
        this.portions.forEach(portion -> portion.part()
                .columns()
                .forEach(column ->
                        firstBatches.putIfAbsent(column, portion.file().batch())));
    }

    private boolean isExternal() {
        return dataset.rows().source() instanceof Source.FilePatterns || isDatabase();
    }

    private boolean isDatabase() {
        return dataset.rows().source() instanceof Source.Database;
    }

    Map<String, Long> firstBatches() {
        return firstBatches;
    }

    /** Throws if a file lacks a column that the dataset uses and that an earlier file, or its own earlier content, had. */
    void requireNoneVanished(Layout layout, Set<String> knownBefore) {
        if (!isExternal()) {
            return;
        }
        Set<String> used = layout.inputs().stream()
                .map(input -> layout.sourceOf(input).orElseThrow())
                .collect(Collectors.toCollection(LinkedHashSet::new));
        Located.texts(dataset.rows().drop()).forEach(used::remove);
        for (Portion portion : portions) {
            boolean readBefore = portion.reading() == Portion.Reading.AGAIN;
            List<String> columns = portion.part().columns();
            List<String> vanished = used.stream()
                    .filter(column -> firstBatches.containsKey(column)
                            && !columns.contains(column)
                            && !portion.part().isSparse())
                    .filter(column -> dataset.key().contains(column)
                            || (!readBefore
                                    && firstBatches.getOrDefault(column, 0L)
                                            <= portion.file().batch()))
                    .toList();
            if (!vanished.isEmpty()) {
                List<String> strangers = columns.stream()
                        .filter(column -> !knownBefore.contains(column)
                                && firstBatches.getOrDefault(column, 0L)
                                        == portion.file().batch())
                        .toList();
                String origin = isDatabase() ? "source" : "file";
                throw StarwrightException.data(
                        new Position(portion.part().label(), 0),
                        "%s: the %s lacks the %s %s, which %s has had.%s"
                                .formatted(
                                        dataset.name(),
                                        origin,
                                        vanished.size() == 1 ? "column" : "columns",
                                        String.join(", ", vanished),
                                        dataset.name(),
                                        strangers.isEmpty() ? "" : " New in it: " + String.join(", ", strangers) + "."),
                        "Mend the %s. If the column is gone for good, give %s (%s) drop: [%s].%s Nothing was changed."
                                .formatted(
                                        origin,
                                        dataset.name(),
                                        dataset.position(),
                                        String.join(", ", vanished),
                                        ifLate()));
            }
        }
    }

    private String ifLate() {
        return dataset.is(ObjectKind.DIMENSION) && dataset.has(Field.TIME) && !isDatabase()
                ? " If the file is older than the column, and all files are there and named in order of time, run with --rebuild %s."
                        .formatted(dataset.name())
                : "";
    }
}
