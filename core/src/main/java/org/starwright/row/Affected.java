package org.starwright.row;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.starwright.engine.TableName;
import org.starwright.model.Derivation;
import org.starwright.model.Located;
import org.starwright.model.ObjectKind;
import org.starwright.plan.Dataset;
import org.starwright.plan.Field;
import org.starwright.sql.Sql;
import org.starwright.sql.SqlType;
import org.starwright.state.Change;
import org.starwright.state.ObjectState;
import org.starwright.state.PrivateSchema;
import org.starwright.state.StoredColumn;
import org.starwright.state.StoredRows;

/**
 * Finds the stored rows whose lookups can have changed in this run, so that a small change elsewhere does not have every
 * row computed again.
 */
final class Affected {
    /** Where arriving rows are more than this share of the stored ones, finding the affected costs more than it saves. */
    private static final int FEW_PER_STORED = 10;

    /** The stored rows that have an arriving row's key. */
    private static final String SENT = "_sent";

    private final RunContext context;
    private final Dataset dataset;
    private final ObjectState state;
    private final StoredRows before;
    private final Set<String> changed;

    Affected(RunContext context, Dataset dataset, StoredRows before, Set<String> changed) {
        this.context = context;
        this.dataset = dataset;
        this.state = context.states().get(dataset.name());
        this.before = before;
        this.changed = changed;
    }

    /**
     * A SELECT of the affected rows' identities, unless it takes all rows to be sure.
     *
     * @param arriving a relation of the arriving rows' inputs, which have these types
     */
    Optional<String> identities(String arriving, long arrivingRows, Map<String, SqlType> types) {
        boolean looksAtItself = changed.contains(dataset.name());
        if (state.identity.isEmpty() || (looksAtItself && !isSimplySelfReferring(arrivingRows, types))) {
            return Optional.empty();
        }
        List<Optional<String>> selects = new ArrayList<>();
        if (looksAtItself) {
            selects.add(Optional.of("SELECT %s FROM %s".formatted(Sql.names(state.identity), SENT)));
        }
        for (Field field : dataset.fields().values()) {
            for (int i = 0; i < field.needs().size(); i++) {
                if (changed.contains(field.needs().get(i).object())
                        && !field.isFrozen()
                        && before.find(field.name()).isPresent()) {
                    selects.add(
                            field.candidates().isEmpty()
                                    ? Optional.empty()
                                    : matching(field, i, altered(field, i, arriving, types)));
                }
            }
        }
        state.links.stream()
                .filter(link -> changed.contains(link.dimension()))
                .forEach(link -> selects.add(Optional.of("SELECT %s FROM %s WHERE %s = 0"
                        .formatted(Sql.names(state.identity), state.tableName(), Sql.name(link.column())))));
        String sent = !looksAtItself
                ? ""
                : "WITH %s AS (SELECT t.* FROM %s t SEMI JOIN %s a ON %s) "
                        .formatted(SENT, state.tableName(), arriving, Sql.equal("t", "a", dataset.key()));
        return selects.isEmpty() || selects.stream().anyMatch(Optional::isEmpty)
                ? Optional.empty()
                : Optional.of(
                        selects.stream().map(Optional::orElseThrow).collect(Collectors.joining(" UNION ", sent, "")));
    }

    /** The arriving rows that may change what a lookup of the object itself finds. */
    private String altered(Field field, int index, String arriving, Map<String, SqlType> types) {
        List<String> seen = Located.texts(field.needs().get(index).columns());
        boolean comparable = dataset.is(ObjectKind.DIMENSION)
                && field.needs().get(index).object().equals(dataset.name())
                && seen.stream()
                        .allMatch(column ->
                                state.has(column) && state.type(column).equals(types.get(column)));
        return !comparable
                ? arriving
                : "(SELECT a.* FROM %s a ANTI JOIN (SELECT * FROM %s t WHERE %s) t ON %s AND %s)"
                        .formatted(
                                arriving,
                                SENT,
                                before.isCurrent(),
                                Sql.equal("t", "a", dataset.key()),
                                Sql.same("t", "a", seen));
    }

    /** Whether each row looks only at the source columns of the row with a given key, so that a change travels one step. */
    private boolean isSimplySelfReferring(long arrivingRows, Map<String, SqlType> types) {
        boolean oneStep = dataset.fields().values().stream()
                .allMatch(field -> IntStream.range(0, field.candidates().size()).allMatch(i -> {
                    Derivation.Candidate candidate = field.candidates().get(i);
                    return !candidate.target().object().equals(dataset.name())
                            || (Set.copyOf(dataset.key())
                                            .equals(candidate.pairs().stream()
                                                    .map(pair -> pair.other().text())
                                                    .collect(Collectors.toSet()))
                                    && field.needs().get(i).columns().stream()
                                            .map(Located::text)
                                            .allMatch(column -> !dataset.dependsOnOthers(column)
                                                    && !dataset.generates(column)
                                                    && before.find(column)
                                                            .filter(stored -> stored.in(StoredColumn.Place.TABLE))
                                                            .isPresent()));
                }));
        return oneStep
                && !dataset.ignoresCase()
                && dataset.key().stream().allMatch(column -> state.type(column).equals(types.get(column)))
                && arrivingRows * FEW_PER_STORED
                        < context.engine().count(state.tableName().toString());
    }

    private Optional<String> matching(Field field, int index, String arriving) {
        Derivation.Candidate candidate = field.candidates().get(index);
        ObjectState other = context.states().get(candidate.target().object());
        Map<String, StoredColumn> own = new LinkedHashMap<>();
        List<String> matchedOn = Matching.ownColumns(context, field, index);
        matchedOn.forEach(
                column -> before.findObserved(field.workingName(column)).ifPresent(stored -> own.put(column, stored)));
        boolean allShown = field.needs().get(index).columns().stream()
                .allMatch(column -> other.column(column.text())
                        .filter(stored -> stored.in(StoredColumn.Place.TABLE))
                        .isPresent());
        if (candidate.pairs().isEmpty()
                || own.size() < matchedOn.size()
                || !allShown
                || other.table.isEmpty()
                || other.is(ObjectKind.VIEW)) {
            return Optional.empty();
        }
        Matching matching = new Matching(
                context,
                field,
                index,
                LookupTarget.of(
                        context,
                        other,
                        context.catalog()
                                .findDataset(other.name)
                                .filter(Dataset::ignoresCase)
                                .isPresent()),
                column -> Objects.requireNonNull(own.get(column)).type());
        state.identity.forEach(
                column -> own.put("_id_" + column, before.find(column).orElseThrow()));
        return (other.name.equals(dataset.name()) ? Optional.of(arriving) : changedRows(other))
                .map(rows -> "SELECT %s FROM (%s) this SEMI JOIN %s that ON %s"
                        .formatted(
                                Sql.list(
                                        state.identity,
                                        column -> Sql.as(Sql.qualified("this", "_id_" + column), column)),
                                before.select(own, before.isCurrent()),
                                rows,
                                Sql.all(
                                        candidate.pairs(),
                                        pair -> matching.ours(pair, "this") + " = " + matching.theirs(pair, "that"))));
    }

    /** A relation of the rows that this run has changed in an object, both as they were and as they are. */
    private Optional<String> changedRows(ObjectState other) {
        TableName table = other.tableName();
        List<String> selects = new ArrayList<>(List.of("SELECT * FROM " + table + " WHERE false"));
        for (Change change : context.journal().changes().stream()
                .filter(entry -> entry.tableName().equals(table))
                .toList()) {
            TableName copy = PrivateSchema.table(change.detail());
            String now = "SELECT t.* FROM %s t SEMI JOIN %s c ON %s"
                    .formatted(table, copy, Sql.same("t", "c", change.key()));
            switch (change.kind()) {
                case APPENDED ->
                    selects.add("SELECT * FROM %s WHERE %s >= %s"
                            .formatted(table, Sql.names(change.key()), change.detail()));
                case ADDED -> selects.add(now);
                case OVERWRITTEN -> selects.addAll(List.of(now, "SELECT * FROM " + copy));
                default -> {
                    return Optional.empty();
                }
            }
        }
        return Optional.of("(" + String.join(" UNION ALL ", selects) + ")");
    }
}
