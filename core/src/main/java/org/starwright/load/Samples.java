package org.starwright.load;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.starwright.engine.Row;
import org.starwright.engine.TableName;
import org.starwright.report.RunReport;
import org.starwright.row.RunContext;
import org.starwright.sql.Column;
import org.starwright.sql.Sql;
import org.starwright.sql.Values;
import org.starwright.state.Change;
import org.starwright.state.ObjectState;
import org.starwright.state.PrivateSchema;
import org.starwright.state.StoredColumn;

/** Picks a few rows of each changed table from a run's change record, as they were and as they are. */
final class Samples {
    private static final int EACH = 3;

    private final RunContext context;

    Samples(RunContext context) {
        this.context = context;
    }

    List<RunReport.Sample> take() {
        return context.catalog().names().stream()
                .flatMap(name -> context.states().find(name).stream())
                .filter(state -> !state.table.isEmpty())
                .map(this::of)
                .filter(sample -> !sample.rows().isEmpty())
                .toList();
    }

    private RunReport.Sample of(ObjectState state) {
        List<String> columns =
                state.tableColumns().stream().map(StoredColumn::name).toList();
        Set<List<String>> rows = new LinkedHashSet<>();
        for (Change change : context.journal().changes()) {
            if (change.tableName().equals(state.tableName())) {
                rows.addAll(rowsOf(change, state, columns));
            }
        }
        return new RunReport.Sample(
                state.name,
                Stream.concat(Stream.of("change"), columns.stream()).toList(),
                rows.stream().limit(EACH * 5L).toList());
    }

    private List<List<String>> rowsOf(Change change, ObjectState state, List<String> columns) {
        TableName table = state.tableName();
        TableName copy = PrivateSchema.table(change.detail());
        String all = Sql.names(columns);
        return switch (change.kind()) {
            case RENAMED -> List.of();
            case CREATED ->
                first(
                        "added",
                        "("
                                + context.stored(state)
                                        .versions(columns.stream()
                                                .filter(state::has)
                                                .toList()) + ") t",
                        state);
            case APPENDED ->
                first("added", "%s t WHERE %s >= %s".formatted(table, Sql.names(change.key()), change.detail()), state);
            case ADDED ->
                first(
                        "added",
                        "%s t SEMI JOIN %s n ON %s".formatted(table, copy, Sql.same("t", "n", change.key())),
                        state);
            case OVERWRITTEN -> pairs(state, copy.toString(), change.key());
            case REPLACED -> {
                Set<String> former = new HashSet<>(Column.names(context.engine().describe("SELECT * FROM " + copy)));
                String before = "SELECT %s FROM %s"
                        .formatted(
                                Sql.list(
                                        state.tableColumns(),
                                        column -> Sql.as(
                                                "TRY_CAST(%s AS %s)"
                                                        .formatted(
                                                                former.contains(column.name())
                                                                        ? Sql.name(column.name())
                                                                        : "NULL",
                                                                column.type().sql()),
                                                column.name())),
                                copy);
                String fresh = "(SELECT %s FROM %s EXCEPT ALL %s) t".formatted(all, table, before);
                List<String> key = state.identity.isEmpty() ? columns : state.identity;
                yield Stream.concat(
                                pairs(state, "(%s EXCEPT ALL SELECT %s FROM %s)".formatted(before, all, table), key)
                                        .stream(),
                                first(
                                        "added",
                                        "%s ANTI JOIN (%s) n ON %s".formatted(fresh, before, Sql.same("t", "n", key)),
                                        state)
                                        .stream())
                        .toList();
            }
        };
    }

    private String order(ObjectState state) {
        return state.identity.isEmpty() ? "" : " ORDER BY " + Sql.qualified("t", state.identity);
    }

    private List<List<String>> first(String change, String from, ObjectState state) {
        return context.engine().query("SELECT t.* FROM %s%s LIMIT %s".formatted(from, order(state), EACH)).stream()
                .map(row -> labelled(change, row.values()))
                .toList();
    }

    private List<List<String>> pairs(ObjectState state, String former, List<String> key) {
        List<List<String>> rows = new ArrayList<>();
        for (Row row : context.engine()
                .query("SELECT t.*, n.* FROM %s t LEFT JOIN (SELECT *, true AS _stays FROM %s) n ON %s%s LIMIT %s"
                        .formatted(former, state.tableName(), Sql.same("t", "n", key), order(state), EACH))) {
            int width = row.values().size() / 2;
            rows.add(labelled(
                    row.isTrue(2 * width) ? "before" : "removed", row.values().subList(0, width)));
            if (row.isTrue(2 * width)) {
                rows.add(labelled("after", row.values().subList(width, 2 * width)));
            }
        }
        return rows;
    }

    private static List<String> labelled(String change, List<@Nullable Object> values) {
        return Stream.concat(Stream.of(change), values.stream().map(Values::text))
                .toList();
    }
}
