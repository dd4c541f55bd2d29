package org.starwright.spark;

import java.io.UncheckedIOException;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.types.DataType;
import org.starwright.engine.Cluster;
import org.starwright.engine.DatabaseClients;
import org.starwright.engine.Dialect;
import org.starwright.engine.Drain;
import org.starwright.engine.Engine;
import org.starwright.engine.EngineException;
import org.starwright.engine.FileScans;
import org.starwright.engine.FileWrites;
import org.starwright.engine.Row;
import org.starwright.engine.RowSink;
import org.starwright.engine.RowTask;
import org.starwright.engine.Scratch;
import org.starwright.engine.SqlParser;
import org.starwright.engine.TableName;
import org.starwright.engine.Workers;
import org.starwright.spark.iceberg.Lake;
import org.starwright.spark.iceberg.Tables;
import org.starwright.spark.plan.SqlText;
import org.starwright.spark.plan.Types;
import org.starwright.spark.tasks.Ascent;
import org.starwright.spark.tasks.Parcel;
import org.starwright.sql.Column;
import org.starwright.sql.Sql;

/** Runs Starwright's SQL on Spark, over Iceberg tables. */
final class SparkEngine implements Engine {
    private final Sessions sessions;
    private final Supplier<Lake> lakes;
    private final boolean readOnly;
    private final Lake lake;
    private final Tables tables;
    private final Calls calls;
    private final Spills spills;
    private final Runner runner;
    private final Relations relations;
    private final Scratches scratches;
    private final Embedded embedded;
    private final Statements statements;
    private boolean inTransaction;

    SparkEngine(Sessions sessions, Supplier<Lake> lakes, boolean readOnly) {
        this.sessions = sessions;
        this.lakes = lakes;
        this.readOnly = readOnly;
        this.lake = lakes.get();
        this.tables = new Tables(lake, sessions.smallRows());
        this.calls = new Calls(sessions, tables);
        this.spills = new Spills(sessions, lake, tables.scratchFolder());
        this.runner = new Runner(sessions, spills);
        this.relations = new Relations(sessions.syntax(), runner, tables);
        this.scratches = new Scratches(runner, relations, spills);
        this.embedded = new Embedded(sessions.zone());
        this.statements = new Statements(runner, relations, scratches, tables);
    }

    @Override
    public Dialect dialect() {
        return new SparkDialect(sessions.zone());
    }

    @Override
    public SqlParser parser() {
        return embedded.get().parser();
    }

    @Override
    public FileScans files() {
        return new SparkFileScans(sessions, calls, relations, spills, embedded);
    }

    @Override
    public FileWrites writes() {
        return new SparkFileWrites(sessions, calls, runner, relations, spills, tables, embedded);
    }

    @Override
    public Optional<DatabaseClients> databaseClients() {
        return sessions.connections() == 0
                ? Optional.empty()
                : Optional.of(new ConnectingExecutors(sessions, calls, runner, relations, scratches));
    }

    @Override
    public long execute(String sql) {
        if (readOnly) {
            throw new EngineException("The warehouse is open read-only.", sql, null);
        }
        long count = 0;
        try {
            for (String statement : SqlText.split(sql, ';')) {
                count = calls.call(statement, () -> statements.perform(statement));
            }
            if (!inTransaction) {
                commit();
            }
            return count;
        } finally {
            if (!inTransaction) {
                discard();
            }
        }
    }

    @Override
    public void stream(String query, RowSink sink) {
        Calls.traced(query, () -> {
            LogicalPlan plan = calls.guarded(query, () -> relations.readable(query));
            Iterator<InternalRow> rows = calls.guarded(query, () -> runner.iterate(plan));
            List<DataType> types = Types.ofEach(plan);
            sink.start(Types.columns(plan));
            while (calls.explaining(query, rows::hasNext)) {
                sink.accept(Types.read(rows.next(), types));
            }
            return true;
        });
    }

    /** The caller holds all rows anyway, so one job fetches them. */
    @Override
    public List<Row> query(String query) {
        return calls.call(query, () -> {
            LogicalPlan plan = relations.readable(query);
            List<DataType> types = Types.ofEach(plan);
            return runner.collect(plan).stream()
                    .map(row -> Types.read(row, types))
                    .toList();
        });
    }

    @Override
    public List<Column> describe(String query) {
        return calls.call("DESCRIBE " + query, () -> Types.columns(relations.query(query)));
    }

    @Override
    public Scratch materialize(String purpose, String query) {
        return calls.call(query, () -> scratches.compute(purpose, relations.query(query), false));
    }

    @Override
    public Scratch materializeNumbered(String purpose, String query) {
        return calls.call(query, () -> scratches.compute(purpose, relations.query(query), true));
    }

    @Override
    public Scratch defineNumbered(String purpose, String query, long rows) {
        return rows <= sessions.smallRows()
                ? materialize(purpose, query)
                : calls.call("DESCRIBE " + query, () -> scratches.name(purpose, relations.query(query), rows));
    }

    @Override
    public Scratch upload(String purpose, List<Column> columns, Iterator<Row> rows) {
        return calls.guarded("-- upload " + purpose, () -> scratches.upload(purpose, columns, rows));
    }

    @Override
    public List<Scratch> transform(String query, long bytes, List<Column> columns, RowTask task) {
        LogicalPlan plan = calls.guarded(query, () -> relations.readable(query));
        Optional<Integer> partitions = Optional.of(files().workers(bytes))
                .filter(Cluster.class::isInstance)
                .map(workers -> 2 * workers.shares());
        return partitions.isEmpty() && DriverTask.hasAllRowsOf(plan)
                ? Engine.super.transform(query, bytes, columns, task)
                : List.of(calls.call(query, () -> scratches.transform(plan, partitions, columns, task)));
    }

    @Override
    public <T extends RowSink> List<T> gather(String query, Workers.Task<T> sinks) {
        Parcel<Workers.Task<T>> sent = new Parcel<>(sinks);
        return calls.call(query, () -> {
            LogicalPlan plan = relations.readable(query);
            List<DataType> types = Types.ofEach(plan);
            return runner
                    .eachPartition(plan, rows -> {
                        T sink = sent.open().run();
                        rows.forEachRemaining(row -> sink.accept(Types.read(row, types)));
                        return List.of(new Parcel<>(sink)).iterator();
                    })
                    .stream()
                    .map(Parcel::open)
                    .toList();
        });
    }

    @Override
    public <T> List<T> drain(String query, Drain<T> drain) {
        return calls.call(query, () -> runner.drain(relations.readable(query), Integer.MAX_VALUE, drain));
    }

    @Override
    public TableName define(String purpose, String query) {
        describe(query);
        return relations.add(purpose, () -> relations.parse(query, relations::find));
    }

    @Override
    public void release(Scratch scratch) {
        calls.explaining("-- release " + scratch, () -> {
            scratches.release(scratch);
            return true;
        });
    }

    @Override
    public boolean hasDuplicates(String relation, List<Column> key) {
        String columns = Sql.names(Column.names(key));
        return !(key.size() == 1 && ascends("SELECT %s FROM %s r".formatted(columns, relation)))
                && !query("SELECT 1 FROM %s GROUP BY %s HAVING count(*) > 1 LIMIT 1".formatted(relation, columns))
                        .isEmpty();
    }

    @Override
    public boolean ascends(String relation, String column) {
        return ascends("SELECT %s, %s FROM %s r".formatted(Sql.name(column), Scratch.ROW, relation));
    }

    private boolean ascends(String query) {
        return calls.call(query, () -> {
            LogicalPlan plan = relations.query(query);
            Ascent ascent = Ascent.of(plan.output());
            return ascent.join(runner.eachPartition(plan, ascent));
        });
    }

    @Override
    public Set<TableName> tables() {
        return tables.names();
    }

    @Override
    public Engine aside() {
        return calls.guarded("-- connect", () -> new SparkEngine(sessions, lakes, readOnly));
    }

    @Override
    public void begin() {
        inTransaction = true;
    }

    @Override
    public void commit() {
        inTransaction = false;
        calls.run("COMMIT", tables::commit);
    }

    @Override
    public void rollback() {
        inTransaction = false;
        calls.resume();
        discard();
    }

    private void discard() {
        try {
            tables.rollback();
        } catch (RuntimeException unreachable) {
            // No one can see what is left, and the next commit removes it. Why the work failed matters more.
        }
    }

    @Override
    public void cancel() {
        calls.cancel();
    }

    @Override
    public void close() {
        try (lake;
                embedded) {
            rollback();
            spills.releaseAll();
        } catch (UncheckedIOException e) {
            throw new EngineException(Errors.reason(e), "-- close", e);
        }
    }
}
