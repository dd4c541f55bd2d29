package org.starwright.spark;

import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Supplier;
import org.apache.commons.collections4.IteratorUtils;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.util.CallSite;
import org.jspecify.annotations.Nullable;
import org.starwright.engine.Dialect;
import org.starwright.engine.Engine;
import org.starwright.engine.EngineException;
import org.starwright.engine.FileScans;
import org.starwright.engine.FileWrites;
import org.starwright.engine.Row;
import org.starwright.engine.RowSink;
import org.starwright.engine.Scratch;
import org.starwright.engine.SqlParser;
import org.starwright.engine.TableName;
import org.starwright.engine.duckdb.DuckDb;
import org.starwright.error.StarwrightException;
import org.starwright.spark.iceberg.Lake;
import org.starwright.spark.iceberg.Tables;
import org.starwright.spark.plan.Nodes;
import org.starwright.spark.plan.Scala;
import org.starwright.spark.plan.SqlText;
import org.starwright.spark.plan.Types;
import org.starwright.sql.Column;
import org.starwright.sql.Sql;
import org.starwright.sql.SqlType;

/**
 * Runs Starwright's SQL on Spark, over Iceberg tables. An embedded DuckDB without data parses the users' SQL and writes
 * single files, so that both are the same on either engine.
 */
final class SparkEngine implements Engine {
    private static final boolean TRACE = System.getenv("STARWRIGHT_TRACE") != null;

    private final Sessions sessions;
    private final Supplier<Lake> lakes;
    private final boolean readOnly;
    private final Lake lake;
    private final Tables tables;
    private final Spills spills;
    private final Runner runner;
    private final Relations relations;
    private final Statements statements;
    private final Map<Scratch, Runner.Held> scratches = new HashMap<>();
    private final String jobGroup = "starwright-" + UUID.randomUUID();
    private @Nullable Engine embedded;
    private boolean inTransaction;
    private volatile boolean cancelled;

    SparkEngine(Sessions sessions, Supplier<Lake> lakes, boolean readOnly) {
        this.sessions = sessions;
        this.lakes = lakes;
        this.readOnly = readOnly;
        this.lake = lakes.get();
        this.tables = new Tables(lake, sessions.smallRows());
        this.spills = new Spills(sessions.large(), lake, tables.scratchFolder());
        this.runner = new Runner(sessions, spills);
        this.relations = new Relations(sessions.syntax(), runner, tables);
        this.statements = new Statements(this, runner, relations, tables, this::copy);
    }

    private Engine embedded() {
        if (embedded == null) {
            embedded = DuckDb.inMemory(sessions.zone());
        }
        return embedded;
    }

    @Override
    public Dialect dialect() {
        return new SparkDialect(sessions.zone());
    }

    @Override
    public SqlParser parser() {
        return embedded().parser();
    }

    @Override
    public FileScans files() {
        return new SparkFileScans(sessions, relations, spills, this::embedded);
    }

    @Override
    public FileWrites writes() {
        return new FileWrites() {
            @Override
            public String copy(String query, String path, Kind kind, boolean gzipped) {
                return embedded().writes().copy(query, path, kind, gzipped);
            }

            @Override
            public void renew(Path warehouse) {
                run("-- expire snapshots", tables::forgetPast);
            }
        };
    }

    private long copy(String query, String destination) {
        LogicalPlan plan = readable(query);
        Scratch rows = embedded().upload("export", Types.columns(plan), rows(plan, query));
        long count = embedded().execute("COPY " + rows + " " + destination);
        embedded().release(rows);
        return count;
    }

    @Override
    public long execute(String sql) {
        if (readOnly && !sql.startsWith("COPY")) {
            throw new EngineException("The warehouse is open read-only.", sql, null);
        }
        long count = 0;
        try {
            for (String statement : SqlText.split(sql, ';')) {
                count = call(statement, () -> statements.perform(statement));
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
        traced(query, () -> {
            LogicalPlan plan = guarded(query, () -> readable(query));
            Iterator<Row> rows = rows(plan, query);
            sink.start(Types.columns(plan));
            rows.forEachRemaining(sink::accept);
            return true;
        });
    }

    /** Values of the types that the model language lacks are read as text. */
    private LogicalPlan readable(String query) {
        LogicalPlan plan = relations.query(query);
        List<Column> columns = Types.columns(plan);
        return columns.stream().noneMatch(column -> column.type().is(SqlType.Kind.OTHER))
                ? plan
                : runner.analyze(Nodes.shaped(
                        plan,
                        columns.stream()
                                .map(column -> column.type().is(SqlType.Kind.OTHER)
                                        ? new Column(column.name(), SqlType.TEXT)
                                        : column)
                                .toList()));
    }

    private Iterator<Row> rows(LogicalPlan plan, String query) {
        List<DataType> types =
                Scala.list(plan.output()).stream().map(Attribute::dataType).toList();
        Iterator<InternalRow> rows = guarded(query, () -> runner.iterate(plan));
        return new Iterator<>() {
            @Override
            public boolean hasNext() {
                try {
                    return rows.hasNext();
                } catch (Exception e) {
                    throw explained(e, query);
                }
            }

            @Override
            public Row next() {
                return Types.read(rows.next(), types);
            }
        };
    }

    @Override
    public List<Column> describe(String query) {
        return call("DESCRIBE " + query, () -> Types.columns(relations.query(query)));
    }

    @Override
    public Scratch materialize(String purpose, String query) {
        return keep(purpose, call(query, () -> runner.hold(relations.query(query), false)));
    }

    @Override
    public Scratch materializeNumbered(String purpose, String query) {
        return keep(purpose, call(query, () -> runner.hold(relations.query(query), true)));
    }

    @Override
    public Scratch upload(String purpose, List<Column> columns, Iterator<Row> rows) {
        List<InternalRow> first = new ArrayList<>();
        while (first.size() <= runner.smallRows() && rows.hasNext()) {
            first.add(Types.write(rows.next(), columns));
        }
        if (first.size() <= runner.smallRows()) {
            return keep(purpose, new Runner.Held(Types.relation(columns, first), first.size(), null));
        }
        Iterator<InternalRow> all = IteratorUtils.chainedIterator(
                first.iterator(), IteratorUtils.transformedIterator(rows, row -> Types.write(row, columns)));
        try {
            return keep(purpose, spills.write(columns, all));
        } catch (UncheckedIOException e) {
            throw explained(e, "-- upload " + purpose);
        }
    }

    private Scratch keep(String purpose, Runner.Held rows) {
        Scratch scratch = new Scratch(relations.add(purpose, rows::plan).toString(), rows.rows());
        scratches.put(scratch, rows);
        return scratch;
    }

    @Override
    public TableName define(String purpose, String query) {
        describe(query);
        return relations.add(purpose, () -> relations.parse(query, relations::find));
    }

    @Override
    public void release(Scratch scratch) {
        Runner.Held rows = scratches.remove(scratch);
        if (rows != null) {
            relations.remove(scratch.table());
            guarded("-- release " + scratch, () -> {
                spills.release(rows);
                return true;
            });
        }
    }

    @Override
    public boolean hasDuplicates(String relation, List<Column> key) {
        if (key.size() == 1
                && ascends("SELECT %s FROM %s r".formatted(Sql.name(key.get(0).name()), relation))) {
            return false;
        }
        return !query("SELECT 1 FROM %s GROUP BY %s HAVING count(*) > 1 LIMIT 1"
                        .formatted(relation, Sql.names(Column.names(key))))
                .isEmpty();
    }

    @Override
    public boolean ascends(String relation, String column) {
        return ascends("SELECT %s, %s FROM %s r".formatted(Sql.name(column), Scratch.ROW, relation));
    }

    private boolean ascends(String query) {
        return call(query, () -> runner.ascends(relations.query(query)));
    }

    @Override
    public Set<TableName> tables() {
        return tables.names();
    }

    @Override
    public Engine aside() {
        return guarded("-- connect", () -> new SparkEngine(sessions, lakes, readOnly));
    }

    @Override
    public void begin() {
        inTransaction = true;
    }

    @Override
    public void commit() {
        inTransaction = false;
        run("COMMIT", tables::commit);
    }

    @Override
    public void rollback() {
        inTransaction = false;
        cancelled = false;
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
        cancelled = true;
        sessions.context().cancelJobGroup(jobGroup);
    }

    @Override
    public void close() {
        try (lake) {
            rollback();
            spills.releaseAll();
        } catch (UncheckedIOException e) {
            throw new EngineException(Errors.reason(e), "-- close", e);
        } finally {
            if (embedded != null) {
                embedded.close();
            }
        }
    }

    private void run(String sql, Runnable work) {
        call(sql, () -> {
            work.run();
            return true;
        });
    }

    private <T> T call(String sql, Supplier<T> work) {
        return traced(sql, () -> guarded(sql, work));
    }

    private static <T> T traced(String sql, Supplier<T> work) {
        long start = System.nanoTime();
        try {
            return work.get();
        } finally {
            if (TRACE) {
                System.err.printf(Locale.ROOT, "-- %.3f s%n%s;%n", (System.nanoTime() - start) / 1e9, sql);
            }
        }
    }

    private <T> T guarded(String sql, Supplier<T> work) {
        if (cancelled) {
            throw new EngineException("Interrupted.", sql, null);
        }
        String start = sql.substring(0, Math.min(sql.length(), 40));
        sessions.context().setJobGroup(jobGroup, start, false);
        // Otherwise Spark walks the stack for each step of each plan.
        sessions.context().setCallSite(new CallSite("Starwright", start));
        try {
            return sessions.small().withActive(work::get);
        } catch (Exception e) {
            throw explained(e, sql);
        }
    }

    private RuntimeException explained(Exception failure, String sql) {
        if (failure instanceof EngineException || failure instanceof StarwrightException) {
            return (RuntimeException) failure;
        }
        if (!cancelled && !(failure instanceof AnalysisException)) {
            // A commit removes the work of the commands that it overtakes.
            tables.requireLatest();
        }
        return new EngineException(cancelled ? "Interrupted." : Errors.reason(failure), sql, failure);
    }
}
