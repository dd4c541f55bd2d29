package org.starwright.generate;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.starwright.engine.Dialect;
import org.starwright.engine.Engine;
import org.starwright.engine.FileScans;
import org.starwright.engine.FileWrites;
import org.starwright.engine.Row;
import org.starwright.engine.RowSink;
import org.starwright.engine.Scratch;
import org.starwright.engine.SqlParser;
import org.starwright.engine.TableName;
import org.starwright.engine.TextScans;
import org.starwright.engine.duckdb.DuckDbTextScans;
import org.starwright.load.StepObserver;
import org.starwright.plan.Step;
import org.starwright.sql.Column;
import org.starwright.sql.Sql;

/** An engine that notes each statement by which a run makes something. What a run only asks of it is left out. */
final class Recorder implements Engine, StepObserver {
    private final Engine engine;
    private final List<Recorded> statements = new ArrayList<>();
    private final Set<Scratch> handedOver = new HashSet<>();
    private List<String> group = List.of();
    private @Nullable Step step;

    Recorder(Engine engine) {
        this.engine = engine;
    }

    List<Recorded> statements() {
        return List.copyOf(statements);
    }

    @Override
    public void group(List<String> members) {
        group = members.stream().sorted().toList();
        step = null;
    }

    @Override
    public void step(Step next) {
        step = next;
    }

    private void note(String sql, @Nullable Scratch rows) {
        if (step != null) {
            statements.add(new Recorded(group, step, sql, rows));
        }
    }

    private Scratch computed(Scratch table, String query) {
        note("CREATE TEMP TABLE " + table + " AS " + query, null);
        return table;
    }

    /** Such rows are kept until the plans are written. */
    private Scratch fromJava(Scratch table) {
        handedOver.add(table);
        note("CREATE TEMP TABLE " + table + " AS ", table);
        return table;
    }

    @Override
    public long execute(String sql) {
        long rows = engine.execute(sql);
        note(sql, null);
        return rows;
    }

    @Override
    public Scratch materialize(String purpose, String query) {
        return computed(engine.materialize(purpose, query), query);
    }

    @Override
    public Scratch materializeNumbered(String purpose, String query) {
        return computed(
                engine.materializeNumbered(purpose, query),
                "SELECT row_number() OVER () AS %s, * FROM %s".formatted(Scratch.ROW, Sql.enclosed(query)));
    }

    @Override
    public Scratch upload(String purpose, List<Column> columns, Iterator<Row> rows) {
        return fromJava(engine.upload(purpose, columns, rows));
    }

    @Override
    public TableName define(String purpose, String query) {
        TableName view = engine.define(purpose, query);
        note("CREATE TEMP VIEW " + view + " AS " + query, null);
        return view;
    }

    @Override
    public void release(Scratch scratch) {
        if (!handedOver.contains(scratch)) {
            engine.release(scratch);
        }
        note("DROP TABLE IF EXISTS " + scratch, null);
    }

    @Override
    public FileScans files() {
        FileScans scans = engine.files();
        return new FileScans() {
            @Override
            public Optional<TextScans> textInPlace() {
                return Optional.of(new DuckDbTextScans());
            }

            @Override
            public List<Column> parquetColumns(Path file) {
                return scans.parquetColumns(file);
            }

            @Override
            public String parquet(List<Path> files, List<Column> columns) {
                String query = scans.parquet(files, columns);
                return isTemporary(files.get(0))
                        ? "SELECT * FROM " + fromJava(engine.materialize("source", query))
                        : query;
            }
        };
    }

    /** Whether the file only carries rows from Java, and will be gone when a plan is run. */
    private static boolean isTemporary(Path file) {
        return String.valueOf(file.getFileName()).startsWith(FileScans.SPOOL_PREFIX);
    }

    @Override
    public Dialect dialect() {
        return engine.dialect();
    }

    @Override
    public SqlParser parser() {
        return engine.parser();
    }

    @Override
    public FileWrites writes() {
        return engine.writes();
    }

    @Override
    public void stream(String query, RowSink sink) {
        engine.stream(query, sink);
    }

    @Override
    public List<Column> describe(String query) {
        return engine.describe(query);
    }

    @Override
    public boolean hasDuplicates(String relation, List<Column> key) {
        return engine.hasDuplicates(relation, key);
    }

    @Override
    public Set<TableName> tables() {
        return engine.tables();
    }

    @Override
    public Engine aside() {
        return engine.aside();
    }

    @Override
    public void begin() {
        engine.begin();
    }

    @Override
    public void commit() {
        engine.commit();
    }

    @Override
    public void rollback() {
        engine.rollback();
    }

    @Override
    public void cancel() {
        engine.cancel();
    }

    @Override
    public void close() {
        engine.close();
    }
}
