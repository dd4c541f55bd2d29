package org.starwright.engine.duckdb;

import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.duckdb.DuckDBAppender;
import org.duckdb.DuckDBChunkedResult;
import org.duckdb.DuckDBConnection;
import org.duckdb.DuckDBDataChunkReader;
import org.duckdb.DuckDBPreparedStatement;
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
import org.starwright.sql.Column;
import org.starwright.sql.ColumnNames;
import org.starwright.sql.Sql;

final class DuckDbEngine implements Engine {
    private static final boolean TRACE = System.getenv("STARWRIGHT_TRACE") != null;

    private static final int VACUUM_TASKS = 1000;

    /** A query of fewer characters has too few columns to need more than the usual memory. */
    private static final int WIDE_QUERY = 20_000;

    private final DuckDBConnection connection;
    private final ZoneId zone;
    private final @Nullable Path spoolFolder;
    private final SqlParser parser = new DuckDbParser(this);
    private final Map<Scratch, String> numberedTables = new HashMap<>();
    private final Set<Scratch> views = new HashSet<>();
    private final long opened = System.nanoTime();
    private final Memory memory = new Memory();
    private int scratchCount;
    private boolean hasDeleted;
    private volatile boolean cancelled;
    private volatile @Nullable Statement running;

    DuckDbEngine(DuckDBConnection connection, ZoneId zone, @Nullable Path spoolFolder) {
        this.spoolFolder = spoolFolder;
        this.connection = connection;
        this.zone = zone;
        execute("SET TimeZone = %s; SET Calendar = 'gregorian'"
                .formatted(Sql.literal(
                        zone instanceof ZoneOffset offset
                                ? "GMT" + offset.getId().replace("Z", "")
                                : zone.getId())));
    }

    @Override
    public Dialect dialect() {
        return new DuckDbDialect();
    }

    @Override
    public SqlParser parser() {
        return parser;
    }

    @Override
    public FileScans files() {
        return new DuckDbFileScans(this, spoolFolder);
    }

    @Override
    public FileWrites writes() {
        return new DuckDbFileWrites(this);
    }

    @Override
    public long execute(String sql) {
        hasDeleted |= sql.startsWith("DELETE");
        return call(sql, statement -> {
            statement.execute(sql);
            return Math.max(0, statement.getLargeUpdateCount());
        });
    }

    @Override
    public void stream(String query, RowSink sink) {
        call(query, statement -> {
            try (ResultSet result = statement.executeQuery(query)) {
                List<Column> columns = DuckDbTypes.columns(result.getMetaData());
                sink.start(columns);
                while (result.next()) {
                    List<@Nullable Object> values = new ArrayList<>(columns.size());
                    for (Column column : columns) {
                        values.add(DuckDbTypes.read(result, values.size() + 1, column.type()));
                    }
                    sink.accept(new Row(values));
                }
            }
            return true;
        });
    }

    /** The driver decodes text many times more slowly than it copies bytes. */
    @Override
    public void streamUtf8(String query, Consumer<byte[]> sink) {
        String encoded = "SELECT encode(text) FROM (" + query + ") t";
        call(encoded, statement -> {
            try (ResultSet result = statement.executeQuery(encoded)) {
                while (result.next()) {
                    sink.accept(result.getBytes(1));
                }
            }
            return true;
        });
    }

    @Override
    public void streamNumbers(String query, Consumer<long[][]> sink) {
        call(query, unused -> {
            try (DuckDBPreparedStatement statement = (DuckDBPreparedStatement) connection.prepareStatement(query);
                    DuckDBChunkedResult result = statement.query()) {
                while (result.nextChunk()) {
                    DuckDBDataChunkReader chunk = result.chunk();
                    long[][] columns = new long[(int) chunk.columnCount()][(int) chunk.rowCount()];
                    for (int column = 0; column < columns.length; column++) {
                        Arrays.setAll(columns[column], chunk.vector(column)::getLong);
                    }
                    sink.accept(columns);
                }
            }
            return true;
        });
    }

    @Override
    public List<Column> describe(String query) {
        return query("DESCRIBE " + query).stream()
                .map(row -> new Column(row.text(0), DuckDbTypes.type(row.text(1))))
                .toList();
    }

    @Override
    public Scratch materialize(String purpose, String query) {
        String table = scratchName(purpose);
        return new Scratch(table, execute("CREATE TEMP TABLE " + table + " AS " + query));
    }

    /** Row ids follow the query's order and cost nothing, where {@code row_number()} would hold the query to one core. */
    @Override
    public Scratch materializeNumbered(String purpose, String query) {
        if (query.length() > WIDE_QUERY) {
            limitMemory(memory.forColumns(describe(query).size()));
        }
        Scratch table = materialize(purpose, query);
        if (Column.names(describe("SELECT * FROM " + table)).contains("rowid")) {
            Scratch numbered =
                    materialize(purpose, "SELECT row_number() OVER () AS %s, * FROM %s".formatted(Scratch.ROW, table));
            release(table);
            return numbered;
        }
        long first = table.isEmpty()
                ? 0
                : row("SELECT rowid FROM " + table + " LIMIT 1").number(0);
        Scratch numbered = new Scratch(scratchName(purpose), table.rows());
        execute("CREATE TEMP VIEW %s AS SELECT rowid - (%s) AS %s, * FROM %s"
                .formatted(numbered, first - 1, Scratch.ROW, table));
        views.add(numbered);
        numberedTables.put(numbered, table.name());
        return numbered;
    }

    @Override
    public Scratch defineNumbered(String purpose, String query, long rows) {
        if (query.length() > WIDE_QUERY) {
            limitMemory(memory.forColumns(describe(query).size()));
        }
        Scratch view = new Scratch(define(purpose, query).toString(), rows);
        views.add(view);
        return view;
    }

    @Override
    public Scratch upload(String purpose, List<Column> columns, Iterator<Row> rows) {
        String table = scratchName(purpose);
        execute("CREATE TEMP TABLE %s (%s)".formatted(table, Column.definitions(columns)));
        return call("-- upload into " + table, statement -> {
            long count = 0;
            try (DuckDBAppender appender = connection.createAppender(
                    "temp", "main", new Scratch(table, 0).table().name())) {
                for (; rows.hasNext() && !cancelled; count++) {
                    Row row = rows.next();
                    appender.beginRow();
                    for (int i = 0; i < columns.size(); i++) {
                        DuckDbTypes.append(appender, row.get(i), columns.get(i).type());
                    }
                    appender.endRow();
                }
                appender.flush();
            }
            return new Scratch(table, count);
        });
    }

    @Override
    public TableName define(String purpose, String query) {
        Scratch view = new Scratch(scratchName(purpose), 0);
        execute("CREATE TEMP VIEW " + view + " AS " + query);
        return view.table();
    }

    private String scratchName(String purpose) {
        return Sql.name("_" + ++scratchCount + "_" + ColumnNames.normalize(purpose));
    }

    @Override
    public void release(Scratch scratch) {
        String table = numberedTables.remove(scratch);
        execute((views.contains(scratch) ? "DROP VIEW IF EXISTS " : "DROP TABLE IF EXISTS ")
                + scratch
                + (table == null ? "" : "; DROP TABLE " + table));
    }

    @Override
    public boolean hasDuplicates(String relation, List<Column> key) {
        return Duplicates.exist(this, relation, key);
    }

    @Override
    public Set<TableName> tables() {
        return query("""
                SELECT lower(schema_name), lower(table_name) FROM duckdb_tables() WHERE NOT temporary
                UNION ALL
                SELECT lower(schema_name), lower(view_name) FROM duckdb_views() WHERE NOT temporary AND NOT internal""").stream()
                .map(row -> new TableName(row.text(0).equals("main") ? "" : row.text(0), row.text(1)))
                .collect(Collectors.toSet());
    }

    @Override
    public Engine aside() {
        return call("-- connect", statement -> new DuckDbEngine(connection.duplicate(), zone, spoolFolder));
    }

    @Override
    public void expectJoined(long rows) {
        limitMemory(memory.forJoined(rows));
    }

    @Override
    public boolean allowMoreMemory() {
        return limitMemory(memory.doubled());
    }

    private boolean limitMemory(Optional<String> limit) {
        limit.ifPresent(size -> execute("SET memory_limit = " + Sql.literal(size)));
        return limit.isPresent();
    }

    @Override
    public void begin() {
        execute("BEGIN");
    }

    @Override
    public void commit() {
        // DuckDB answers COMMIT in a spoiled transaction by rolling back in silence. Any other statement tells.
        query("SELECT 1");
        execute("SET max_vacuum_tasks = " + (hasDeleted && Waste.isLarge(this) ? VACUUM_TASKS : 0));
        hasDeleted = false;
        execute("COMMIT");
        try {
            execute("CHECKPOINT");
        } catch (EngineException unfinished) {
            // The write-ahead log holds the commit, and the next connection folds it in.
        }
    }

    @Override
    public void rollback() {
        cancelled = false;
        numberedTables.clear();
        views.clear();
        try {
            execute("ROLLBACK");
        } catch (EngineException e) {
            if (!e.reason().contains("no transaction is active")) {
                throw e;
            }
        }
    }

    @Override
    public void cancel() {
        cancelled = true;
        Statement statement = running;
        try {
            if (statement != null) {
                statement.cancel();
            }
        } catch (SQLException finishedMeanwhile) {
            // The next statement is refused instead.
        }
    }

    @Override
    public void close() {
        try {
            connection.close();
        } catch (SQLException e) {
            throw new EngineException(String.valueOf(e.getMessage()), "-- close", e);
        }
    }

    private <T> T call(String sql, Call<T> call) {
        if (cancelled) {
            throw new EngineException("Interrupted.", sql, null);
        }
        long start = System.nanoTime();
        try (Statement statement = connection.createStatement()) {
            running = statement;
            return call.on(statement);
        } catch (SQLException e) {
            throw new EngineException(String.valueOf(e.getMessage()), sql, e);
        } finally {
            running = null;
            if (TRACE) {
                System.err.printf(
                        Locale.ROOT,
                        "-- %.3f s, from %.3f%n%s;%n",
                        (System.nanoTime() - start) / 1e9,
                        (start - opened) / 1e9,
                        sql);
            }
        }
    }

    private interface Call<T> {
        T on(Statement statement) throws SQLException;
    }
}
