package org.starwright.database;

import java.nio.file.Path;
import java.sql.BatchUpdateException;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;
import org.starwright.engine.RowSink;
import org.starwright.engine.TableName;
import org.starwright.error.StarwrightException;
import org.starwright.model.Connection;
import org.starwright.model.Model;
import org.starwright.model.Secrets;
import org.starwright.sql.Column;
import org.starwright.sql.Sql;
import org.starwright.sql.Values;

/**
 * One connection and its open transaction. Closing it takes back all that was not committed. Each failure is a
 * {@link StarwrightException} that holds no secret. An empty schema is the connection's own.
 */
public final class Session implements AutoCloseable {
    private static final int FETCHED_ROWS = 2_000;

    private final Setting setting;
    private final Connection named;
    private final Connector connector;
    private final java.sql.Connection connection;
    private final String quote;
    private final boolean writing;
    private String subject;

    /** What a session needs of its project. */
    public record Setting(Path project, ZoneId zone, Secrets secrets) {
        static Setting of(Model model) {
            return new Setting(
                    model.directory(), model.timezone(), model.databases().secrets());
        }
    }

    /** Opens further sessions like one, also on other machines. */
    public record Login(Setting setting, Connection named, String subject, boolean writing) {
        /** Does some work in a session of its own. No failure that leaves it holds a secret, since it may be logged. */
        public <T> T use(Function<Session, T> work) {
            try (Session session = new Session(setting, named, subject, writing)) {
                return work.apply(session);
            } catch (StarwrightException worded) {
                throw worded;
            } catch (RuntimeException failure) {
                String words = Sql.list(ExceptionUtils.getThrowableList(failure), Throwable::toString);
                String masked = setting.secrets().redact(words);
                throw masked.equals(words) ? failure : StarwrightException.system(subject + ": " + masked, null, null);
            }
        }
    }

    /** Work on the driver's own connection. */
    public interface Call<T> {
        T on(java.sql.Connection connection) throws SQLException;
    }

    /** Work on an open result. */
    public interface Reading<T> {
        T of(ResultSet result) throws SQLException;
    }

    private Session(Setting setting, Connection named, String subject, boolean writing) {
        this.setting = setting;
        this.named = named;
        this.writing = writing;
        this.subject = subject;
        this.connector = Drivers.connector(named.url());
        try {
            this.connection = Drivers.connect(setting.project(), named, connector, writing);
        } catch (SQLException | IllegalArgumentException e) {
            throw explain(
                    "cannot connect",
                    e instanceof SQLException refusal ? refusal : new SQLException(e.getMessage(), "08001"));
        }
        try {
            this.quote = connection.getMetaData().getIdentifierQuoteString().strip();
            connector.setUp(setting.zone(), writing).forEach(this::execute);
            if (!writing) {
                connector.holdSnapshot(connection);
            }
            connection.setAutoCommit(false);
        } catch (SQLException | StarwrightException e) {
            close();
            throw e instanceof SQLException refusal ? failure(refusal) : (StarwrightException) e;
        }
    }

    /** Opens a session that sees one snapshot. The subject starts its messages. */
    public static Session forReading(Model model, Connection connection, String subject) {
        return forReading(Setting.of(model), connection, subject);
    }

    public static Session forReading(Setting setting, Connection connection, String subject) {
        return new Session(setting, connection, subject, false);
    }

    public static Session forWriting(Model model, Connection connection, String subject) {
        return new Session(Setting.of(model), connection, subject, true);
    }

    /** Whether a session for writing holds no lock before its first statement. */
    public static boolean canWait(Connection connection) {
        return Drivers.connector(connection.url()) instanceof TargetConnector connector && connector.locksLazily();
    }

    public Login login() {
        return new Login(setting, named, subject, writing);
    }

    public Connector connector() {
        return connector;
    }

    public ZoneId zone() {
        return setting.zone();
    }

    public String subject() {
        return subject;
    }

    /** Does some work whose messages start with another subject. */
    public <T> T about(String other, Supplier<T> work) {
        String usual = subject;
        subject = other;
        try {
            return work.get();
        } finally {
            subject = usual;
        }
    }

    public String name(String identifier) {
        return quote + (quote.isEmpty() ? identifier : identifier.replace(quote, quote + quote)) + quote;
    }

    public String name(TableName table) {
        return (table.schema().isEmpty() ? "" : name(table.schema()) + ".") + name(table.name());
    }

    public String names(Collection<String> identifiers) {
        return Sql.list(identifiers, this::name);
    }

    public <T> T call(Call<T> call) {
        try {
            return call.on(connection);
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    /** Runs a statement, and returns how many rows it wrote. */
    public long execute(String sql) {
        return call(open -> {
            try (Statement statement = open.createStatement()) {
                statement.execute(sql);
                return (long) Math.max(0, statement.getUpdateCount());
            }
        });
    }

    public long execute(String sql, List<Object> parameters) {
        return call(open -> {
            try (PreparedStatement statement = prepare(sql, parameters)) {
                return (long) statement.executeUpdate();
            }
        });
    }

    /**
     * Runs a query whose rows are fetched as they are read.
     *
     * @param mostRows 0 for all
     */
    public <T> T query(String sql, List<Object> parameters, int mostRows, Reading<T> reading) {
        return call(open -> {
            try (Statement statement = parameters.isEmpty() ? open.createStatement() : prepare(sql, parameters)) {
                statement.setFetchSize(mostRows == 0 ? FETCHED_ROWS : Math.min(mostRows, FETCHED_ROWS));
                statement.setMaxRows(mostRows);
                try (ResultSet result = !parameters.isEmpty() && statement instanceof PreparedStatement prepared
                        ? prepared.executeQuery()
                        : statement.executeQuery(sql)) {
                    return reading.of(result);
                }
            }
        });
    }

    /** A small result as text, in which null is empty. */
    public List<List<String>> texts(String sql, Object... parameters) {
        return query(sql, List.of(parameters), 0, result -> {
            List<List<String>> rows = new ArrayList<>();
            while (result.next()) {
                List<String> row = new ArrayList<>();
                for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
                    row.add(Objects.requireNonNullElse(result.getString(i), ""));
                }
                rows.add(row);
            }
            return rows;
        });
    }

    private PreparedStatement prepare(String sql, List<Object> parameters) throws SQLException {
        PreparedStatement statement = connection.prepareStatement(sql);
        for (int i = 0; i < parameters.size(); i++) {
            statement.setObject(i + 1, connector.parameter(parameters.get(i)));
        }
        return statement;
    }

    public void insert(TableName table, List<Column> columns, Consumer<RowSink> rows) {
        batch(
                "INSERT INTO %s (%s) VALUES (%s)"
                        .formatted(name(table), names(Column.names(columns)), Sql.list(columns, column -> "?")),
                columns,
                rows);
    }

    /** Runs a statement once for each row, in batches of bounded size. */
    public void batch(String sql, List<Column> columns, Consumer<RowSink> rows) {
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            Batch batch = new Batch(this, statement, columns);
            rows.accept(batch);
            batch.send();
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    /** Refuses a value that the database would change or reject. */
    public void requireFit(Column column, Object value) {
        Optional<String> reason = connector.misfit(value);
        if (reason.isPresent()) {
            throw misfit(column.name(), value, reason.get());
        }
    }

    public StarwrightException misfit(String column, @Nullable Object value, String reason) {
        return StarwrightException.data(
                null,
                "%s: the value %s does not fit the column %s, because %s."
                        .formatted(subject, brief(value), column, reason),
                "A value is never cut or rounded. Mend it in its source or under 'columns', or change the column.");
    }

    static String brief(@Nullable Object value) {
        return value == null
                ? "null"
                : "'" + StringUtils.abbreviate(Values.text(value), 80).replace("\0", "\\0") + "'";
    }

    public void commit() {
        try {
            connection.commit();
        } catch (SQLException e) {
            throw explain("the commit was not confirmed, so all of it was done or none", e);
        }
    }

    public void rollback() {
        call(open -> {
            open.rollback();
            return true;
        });
    }

    public StarwrightException failure(SQLException failure) {
        return explain("the database failed", failure);
    }

    /** The driver's exception is no cause, since its words may hold the URL. */
    StarwrightException explain(String what, SQLException failure) {
        SQLException first = failure instanceof BatchUpdateException && failure.getNextException() != null
                ? failure.getNextException()
                : failure;
        return StarwrightException.system(
                setting.secrets()
                        .redact("%s: %s: %s"
                                .formatted(
                                        subject,
                                        what,
                                        String.valueOf(first.getMessage()).strip())),
                "%s (connections.%s, %s).".formatted(connector.fault(first).mend(), named.name(), named.position()),
                null);
    }

    @Override
    public void close() {
        try (java.sql.Connection closing = connection) {
            closing.rollback();
        } catch (SQLException alreadyGone) {
            // A server takes back what a lost connection left open.
        }
    }
}
