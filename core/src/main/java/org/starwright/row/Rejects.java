package org.starwright.row;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.starwright.engine.Engine;
import org.starwright.engine.Row;
import org.starwright.engine.Scratch;
import org.starwright.engine.TableName;
import org.starwright.source.Part;
import org.starwright.source.RawRow;
import org.starwright.source.SourceReader;
import org.starwright.sql.Column;
import org.starwright.sql.Sql;
import org.starwright.sql.SqlType;
import org.starwright.state.Audit;
import org.starwright.state.Json;
import org.starwright.state.LoadedFile;
import org.starwright.state.ObjectState;
import org.starwright.state.PrivateSchema;
import org.starwright.state.TableWriter;

/** A dataset's rejected rows: listed for users in {@code audit.rejects}, and kept privately so that they can be tried again. */
public final class Rejects {
    private static final List<Column> AUDITED =
            columns("run:n", "object", "file", "line:n", "column_name", "value", "reason", "severity", "row_text");
    private static final List<Column> WAITING =
            columns("run:n", "file", "line:n", "label", "batch:n", "load:n", "waits_for", "cells", "row_text");
    /** The columns of {@link Entries}' rows. */
    static final List<Column> ENTRIES =
            Stream.concat(AUDITED.stream(), WAITING.stream()).distinct().toList();

    private static final List<String> ENTRY = List.of("run", "file", "line");

    private final RunContext context;
    private final Engine engine;
    private final ObjectState state;
    private final TableName table;
    private final TableWriter waiting;
    private final TableWriter audit;
    private final List<Scratch> added = new ArrayList<>();

    /** Rejected rows that came from one file's content. */
    public record Waiting(String label, long batch, long load) {}

    public Rejects(RunContext context, ObjectState state) {
        this.context = context;
        this.engine = context.engine();
        this.state = state;
        this.table = PrivateSchema.tableOf(state.name, "rejects");
        this.waiting = context.journal().writer(Audit.SCHEMA, table);
        this.audit = context.journal().writer(Audit.SCHEMA, Audit.REJECTS);
    }

    private static List<Column> columns(String... names) {
        return Stream.of(names)
                .map(name -> name.endsWith(":n")
                        ? new Column(name.replace(":n", ""), SqlType.INTEGER)
                        : new Column(name, SqlType.TEXT))
                .toList();
    }

    private static String mendable(boolean modelChanged) {
        return modelChanged ? "waits_for IS NOT NULL" : "waits_for = 'others'";
    }

    /** The contents with rows that a change to the model, or else to another object, could mend. */
    public List<Waiting> waiting(boolean modelChanged) {
        return state.waitingRejects == 0
                ? List.of()
                : engine
                        .query(
                                "SELECT min(label), batch, load FROM %s WHERE %s GROUP BY batch, load ORDER BY batch, load"
                                        .formatted(table, mendable(modelChanged)))
                        .stream()
                        .map(row -> new Waiting(row.text(0), row.number(1), row.number(2)))
                        .toList();
    }

    /** Those rows of each of these contents, as a part to be read. */
    public List<Part> recall(List<Waiting> contents, boolean modelChanged, SourceReader reader) {
        if (contents.isEmpty()) {
            return List.of();
        }
        String places = Sql.list(
                IntStream.range(0, contents.size()).boxed().toList(),
                place -> "(%s, %s, %s)"
                        .formatted(
                                place,
                                contents.get(place).batch(),
                                contents.get(place).load()));
        return reader.recalled(
                contents.stream().map(Waiting::label).toList(), """
                SELECT place, file, line, cells, row_text
                FROM %s r JOIN (VALUES %s) v(place, b, l) ON batch = b AND load = l
                WHERE %s ORDER BY place, line, file""".formatted(table, places, mendable(modelChanged)));
    }

    private static String from(List<Portion> portions, Portion.Reading reading) {
        List<String> contents = portions.stream()
                .filter(portion -> portion.reading() == reading)
                .map(portion -> "(%s, %s)"
                        .formatted(portion.file().batch(), portion.file().load()))
                .toList();
        return contents.isEmpty()
                ? "false"
                : "(batch, load) IN (SELECT * FROM (VALUES " + String.join(", ", contents) + ") v(b, l))";
    }

    /** How many rows were set aside from the contents that are read again. */
    public long setAsideBefore(List<Portion> portions) {
        return state.waitingRejects == 0 ? 0 : engine.count(table + " WHERE " + from(portions, Portion.Reading.AGAIN));
    }

    /**
     * Lets go of the rows that this load tries again, with their entries in the audit table.
     *
     * @param obsolete SQL over {@code batch} for the rows whose source has been superseded; their entries stay
     */
    public void forget(List<Portion> portions, boolean modelChanged, String obsolete) {
        if (state.waitingRejects == 0) {
            return;
        }
        String tried = "(%s OR (%s AND %s))"
                .formatted(
                        from(portions, Portion.Reading.AGAIN),
                        from(portions, Portion.Reading.RETRIED),
                        mendable(modelChanged));
        audit.delete(
                Stream.concat(ENTRY.stream(), Stream.of("object")).toList(),
                "(SELECT *, %s AS object FROM %s WHERE %s)".formatted(Sql.literal(state.name), table, tried));
        state.waitingRejects -=
                waiting.delete(ENTRY, "(SELECT * FROM %s WHERE %s OR %s)".formatted(table, tried, obsolete));
    }

    /**
     * Makes the entries for a load's bad rows. It holds only values, so that it can be sent to where the rows are.
     *
     * @param files those of the load's portions
     * @param masked how each portion's label is shown
     */
    record Entries(long run, String object, List<LoadedFile> files, Map<String, String> masked) {
        Row of(BadRow row) {
            RawRow raw = row.raw();
            LoadedFile file = raw == null ? null : files.get(raw.part());
            boolean retriable = raw != null && row.column() != null;
            return new Row(Arrays.asList(
                    run,
                    object,
                    masked.getOrDefault(row.position().file(), row.position().file()),
                    raw == null ? null : (Object) row.position().line(),
                    row.column(),
                    row.value(),
                    row.reason(),
                    row.warning() ? "warning" : "error",
                    raw == null ? null : raw.text(),
                    file == null ? null : file.label(),
                    file == null ? null : (Object) file.batch(),
                    file == null ? null : (Object) file.load(),
                    !retriable ? null : row.waitsForOthers() ? "others" : "model",
                    raw == null ? null : Json.write(raw.cells())));
        }
    }

    Entries entries(List<Portion> portions) {
        return new Entries(
                context.settings().run(),
                state.name,
                portions.stream().map(Portion::file).toList(),
                portions.stream()
                        .map(portion -> portion.part().label())
                        .distinct()
                        .collect(Collectors.toMap(label -> label, context::redact)));
    }

    /** Takes tables of {@link #ENTRIES}. */
    void add(List<Scratch> entries) {
        added.addAll(entries);
    }

    /** Writes what has been added. */
    public void save() {
        if (added.isEmpty()) {
            return;
        }
        String all = added.stream()
                .map(rows -> "SELECT * FROM " + rows)
                .collect(Collectors.joining(" UNION ALL ", "(", ")"));
        audit.insert(List.of("run", "object"), Column.names(AUDITED), all);
        if (!waiting.exists()) {
            waiting.create(WAITING);
        }
        state.waitingRejects += waiting.insert(
                List.of("run"),
                Column.names(WAITING),
                "(SELECT * FROM %s a WHERE severity = 'error' AND batch IS NOT NULL)".formatted(all));
        added.forEach(engine::release);
        added.clear();
    }

    /** Whether a change to another object could mend any of the rows. */
    public boolean anyWaitsForOthers() {
        return state.waitingRejects > 0 && engine.count(table + " WHERE " + mendable(false)) > 0;
    }
}
