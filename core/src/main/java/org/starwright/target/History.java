package org.starwright.target;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.starwright.engine.Engine;
import org.starwright.engine.TableName;
import org.starwright.state.Audit;
import org.starwright.state.Change;
import org.starwright.state.ChangeRecords;

/** The warehouse's runs and change records, as a target needs them. */
final class History {
    private final Engine engine;
    private final Map<Long, String> tokens = new HashMap<>();
    private final Map<Long, List<Change>> records = new HashMap<>();
    private final List<Long> recorded;
    private final long completeFrom;
    private final long latest;
    private final long lastErasure;

    History(Engine engine) {
        this.engine = engine;
        engine.stream("SELECT run, started_at FROM " + Audit.RUNS, run -> tokens.put(run.number(0), run.text(1)));
        this.lastErasure = new Audit(engine).lastRunOf("erase");
        this.latest = tokens.keySet().stream().mapToLong(Long::longValue).max().orElse(0);
        this.recorded = ChangeRecords.recordedRuns(engine);
        this.completeFrom = ChangeRecords.completeFrom(engine);
    }

    long latest() {
        return latest;
    }

    /** Tells a run from another warehouse's run of the same number. */
    String token(long run) {
        return tokens.getOrDefault(run, "none");
    }

    boolean erasedSince(long run) {
        return lastErasure > run;
    }

    /** The tables in which the change records hold rows. Once made, only an erasure alters one. */
    Set<TableName> copies() {
        return recorded.stream()
                .flatMap(this::changes)
                .flatMap(change -> change.copy().stream())
                .collect(Collectors.toSet());
    }

    private Stream<Change> changes(long run) {
        return records.computeIfAbsent(run, absent -> ChangeRecords.recorded(engine, run)).stream();
    }

    /** What has happened to a table after a run, if the change record still tells it row by row. */
    Optional<Delta> since(long run, TableName table) {
        if (run + 1 < completeFrom) {
            return Optional.empty();
        }
        return Delta.of(
                table,
                recorded.stream()
                        .filter(later -> later > run)
                        .flatMap(this::changes)
                        .filter(change -> change.schema().equals(table.schema())
                                && (change.table().equalsIgnoreCase(table.name())
                                        || (change.kind() == Change.Kind.RENAMED
                                                && change.detail().equalsIgnoreCase(table.name()))))
                        .toList());
    }
}
