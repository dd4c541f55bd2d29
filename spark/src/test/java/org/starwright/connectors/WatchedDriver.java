package org.starwright.connectors;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.DriverPropertyInfo;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.Statement;
import java.util.Properties;
import java.util.function.Consumer;
import java.util.logging.Logger;
import org.apache.spark.TaskContext;

/** The usual drivers, with each call of a connection, statement or result shown to a test once it has been made. */
public final class WatchedDriver implements Driver {
    static volatile Consumer<Call> watcher = call -> {};

    /** @param sql that of the statement or result, if it has any */
    record Call(String method, String sql, Object result) {
        boolean isOfTask() {
            return TaskContext.get() != null;
        }

        boolean isOfFirstAttempt() {
            return isOfTask() && TaskContext.get().attemptNumber() == 0;
        }

        boolean fetchedRowOf(String table) {
            return method.equals("next")
                    && result.equals(true)
                    && sql.matches("SELECT .* FROM \\S*" + table + ". WHERE .*");
        }
    }

    @Override
    public Connection connect(String url, Properties properties) throws SQLException {
        return (Connection) watched(Connection.class, DriverManager.getConnection(url, properties), "");
    }

    private static Object watched(Class<?> type, Object own, String known) {
        return Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, (proxy, method, arguments) -> {
            Object result = invoke(own, method, arguments);
            String sql = arguments != null && arguments[0] instanceof String text ? text : known;
            watcher.accept(new Call(method.getName(), sql, result));
            boolean leadsToRows = Statement.class.isAssignableFrom(method.getReturnType())
                    || method.getReturnType() == ResultSet.class;
            return leadsToRows && result != null ? watched(method.getReturnType(), result, sql) : result;
        });
    }

    private static Object invoke(Object own, Method method, Object[] arguments) throws Throwable {
        try {
            return method.invoke(own, arguments);
        } catch (InvocationTargetException failure) {
            throw failure.getCause();
        }
    }

    @Override
    public boolean acceptsURL(String url) {
        return true;
    }

    @Override
    public DriverPropertyInfo[] getPropertyInfo(String url, Properties properties) {
        return new DriverPropertyInfo[0];
    }

    @Override
    public int getMajorVersion() {
        return 1;
    }

    @Override
    public int getMinorVersion() {
        return 0;
    }

    @Override
    public boolean jdbcCompliant() {
        return false;
    }

    @Override
    public Logger getParentLogger() throws SQLFeatureNotSupportedException {
        throw new SQLFeatureNotSupportedException();
    }
}
