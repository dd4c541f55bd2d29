package org.starwright.erase;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.starwright.engine.Engine;
import org.starwright.engine.Row;
import org.starwright.engine.TableName;
import org.starwright.erase.Holdings.Held;
import org.starwright.plan.Dataset;
import org.starwright.row.RunContext;
import org.starwright.source.part.Cells;
import org.starwright.sql.Sql;
import org.starwright.state.Audit;
import org.starwright.state.Change;
import org.starwright.state.Json;
import org.starwright.state.PrivateSchema;

/** Takes a member's values out of the rejects, the unmatched values and the messages of failed runs. */
final class AuditTraces {
    private static final List<String> BY_RUN = List.of("run");

    private final RunContext context;
    private final Engine engine;
    private final List<Change> changes;
    private final Touches touches;
    private final List<Mark> marks;

    /** By row text, for the rejects whose cells were kept. */
    private final Map<String, Boolean> isTheirs = new HashMap<>();

    AuditTraces(RunContext context, List<Change> changes, Touches touches, List<Mark> marks) {
        this.context = context;
        this.engine = context.engine();
        this.changes = changes;
        this.touches = touches;
        this.marks = marks;
    }

    private List<Held> tables(Predicate<TableName> wanted, String column) {
        return Holdings.withCopies(
                        engine,
                        engine.tables().stream().filter(wanted),
                        changes.stream().filter(change -> wanted.test(change.tableName())))
                .stream()
                .filter(table -> table.has(List.of(column)))
                .toList();
    }

    /**
     * Blanks the texts of the member's rejected rows, once their cells have been. Returns whether there were any.
     *
     * @param values all that the member is known to have had
     */
    boolean blankRows(Set<String> values) {
        boolean found = false;
        for (Mark mark : marks) {
            Dataset dataset = context.catalog().dataset(mark.dataset());
            Optional<Mark> source = Lineage.inSource(dataset, mark);

            for (Held table : tables(Holdings::isRejects, "row_text")) {
                boolean listed = table.origin().equals(Audit.REJECTS);
                if (listed || table.origin().equals(PrivateSchema.tableOf(dataset.name(), "rejects"))) {
                    found |=
                            blankTexts(table, listed, mark, source.map(Mark::by).orElse(List.of()), values);
                }
            }
        }
        return found;
    }

    /** Blanks the cells of the member's rejected rows, which can still be tried again. Returns them by source column. */
    Map<String, Set<String>> blankCells(Mark mark) {
        Map<String, Set<String>> values = new TreeMap<>();
        Lineage.inSource(context.catalog().dataset(mark.dataset()), mark)
                .ifPresent(source -> tables(PrivateSchema.tableOf(mark.dataset(), "rejects")::equals, "cells")
                        .forEach(table -> blankCells(table, source, values)));
        return values;
    }

    private void blankCells(Held table, Mark mark, Map<String, Set<String>> values) {
        for (Row row :
                engine.query("SELECT DISTINCT cells, row_text FROM %s WHERE cells <> '{}'".formatted(table.name()))) {
            Map<String, String> cells = new LinkedHashMap<>(Json.readTexts(row.text(0)));
            boolean theirs = mark.member()
                    .hasKey(mark.by().stream()
                            .map(column -> cells.getOrDefault(column, ""))
                            .toList());
            isTheirs.merge(row.text(1), theirs, Boolean::logicalOr);
            cells.forEach((column, cell) -> {
                if (theirs
                        && mark.columns().contains(column)
                        && !Cells.trim(cell).isEmpty()) {
                    values.computeIfAbsent(column, absent -> new TreeSet<>()).add(Cells.trim(cell));
                }
            });
            if (theirs && cells.keySet().removeAll(mark.columns())) {
                touches.update(
                        Audit.SCHEMA,
                        table,
                        BY_RUN,
                        "cells = " + Sql.literal(Json.write(cells)),
                        "cells = " + Sql.literal(row.text(0)));
            }
        }
    }

    private boolean blankTexts(Held table, boolean listed, Mark mark, List<String> keyColumns, Set<String> values) {
        String object = listed ? "object = " + Sql.literal(mark.dataset()) : "true";
        List<String> header =
                List.copyOf(context.states().get(mark.dataset()).sourceColumns.keySet());
        List<String> texts = new ArrayList<>();
        engine.stream(
                "SELECT DISTINCT row_text FROM %s WHERE %s AND row_text IS NOT NULL".formatted(table.name(), object),
                row -> {
                    String text = row.text(0);

                    boolean seemsTheirs = hasKeyInPlace(mark, text, header, keyColumns)
                            || (mark.member().isMentionedIn(text) && Mentions.in(text, values));
                    if (isTheirs.getOrDefault(text, seemsTheirs)) {
                        texts.add(text);
                    }
                });
        if (!texts.isEmpty()) {
            Set<String> columns = new HashSet<>(mark.columns());
            columns.addAll(Lineage.sourceColumns(context.catalog().dataset(mark.dataset()), mark.columns()));
            String quoting = Mentions.in(engine, "column_name", columns);
            touches.update(
                    Audit.SCHEMA,
                    table,
                    BY_RUN,
                    "row_text = " + Sql.literal(Mentions.ERASED)
                            + (listed
                                    ? ", value = CASE WHEN NOT %1$s THEN value END, reason = CASE WHEN %1$s THEN %2$s ELSE reason END"
                                            .formatted(quoting, Sql.literal(Mentions.ERASED))
                                    : ""),
                    object + " AND " + Mentions.exactly("row_text", texts));
        }
        return !texts.isEmpty();
    }

    /** For a row of which only the text is left. */
    private static boolean hasKeyInPlace(Mark mark, String text, List<String> header, List<String> keyColumns) {
        List<String> fields = List.of(text.replaceAll("\"[^\"]*[,;\\t|][^\",;\\t|]*\"(?=[,;\\t|]|$)", "")
                .replace("\"", "")
                .split("[,;\\t|]", -1));
        return (text.startsWith("{") || keyColumns.isEmpty())
                ? mark.member().isMentionedIn(text)
                : mark.member()
                        .hasKey(keyColumns.stream()
                                .map(header::indexOf)
                                .map(index -> index >= 0 && index < fields.size() ? fields.get(index) : "")
                                .toList());
    }

    /** Takes the values that tell of the member alone out of all rejects and unmatched values, whosever they are. */
    void blankMentions(Set<String> unshared, Set<String> gone) {
        for (Held table : tables(Holdings::isRejects, "row_text")) {
            Stream.of("row_text", "value", "reason")
                    .filter(table.columns()::containsKey)
                    .forEach(column -> touches.update(
                            Audit.SCHEMA,
                            table,
                            BY_RUN,
                            column + " = " + Sql.literal(Mentions.ERASED),
                            Mentions.in(engine, column, unshared)));
        }
        tables(Audit.UNMATCHED::equals, "value")
                .forEach(table -> touches.delete(Audit.SCHEMA, table, Mentions.exactly("value", gone)));
    }

    /** A failed run may quote values that were never loaded, so it is enough that it names an object that has them. */
    void blankMessages(Set<String> values) {
        Set<String> words = new HashSet<>(values);
        marks.forEach(mark -> words.add(mark.dataset()));
        engine.execute("UPDATE %s SET message = %s WHERE %s"
                .formatted(Audit.RUNS, Sql.literal(Mentions.ERASED), Mentions.in(engine, "message", words)));
    }
}
