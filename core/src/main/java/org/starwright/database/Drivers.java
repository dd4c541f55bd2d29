package org.starwright.database;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Driver;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.starwright.error.StarwrightException;
import org.starwright.model.Connection;

/** Finds a connection's connector and driver. {@link java.sql.DriverManager} would load every driver there is. */
final class Drivers {
    private static final String FOLDER = "drivers";
    private static final Map<List<Path>, ClassLoader> LOADERS = new ConcurrentHashMap<>();

    private Drivers() {}

    static Connector connector(String url) {
        for (Connector connector : ServiceLoader.load(Connector.class)) {
            if (connector.accepts(url)) {
                return connector;
            }
        }
        return any -> true;
    }

    static java.sql.Connection connect(Path project, Connection connection, Connector connector, boolean writing)
            throws SQLException {
        Properties properties = new Properties();
        boolean bundled = connection.driver() == null;
        if (bundled) {
            properties.putAll(connector.properties(writing));
        }
        properties.putAll(connection.properties());
        Optional.ofNullable(connection.user()).ifPresent(user -> properties.setProperty("user", user));
        Optional.ofNullable(connection.password()).ifPresent(password -> properties.setProperty("password", password));
        String url = bundled ? connector.url(connection.url()) : connection.url();
        Optional<String> named = Optional.ofNullable(connection.driver()).or(connector::driver);
        try {
            ClassLoader loader = loader(project.resolve(FOLDER));
            Iterable<Driver> drivers = named.isPresent()
                    ? List.of(loader.loadClass(named.get())
                            .asSubclass(Driver.class)
                            .getConstructor()
                            .newInstance())
                    : ServiceLoader.load(Driver.class, loader);
            for (Driver driver : drivers) {
                java.sql.Connection opened = driver.acceptsURL(url) ? driver.connect(url, properties) : null;
                if (opened != null) {
                    return opened;
                }
            }
        } catch (ReflectiveOperationException
                | IOException
                | ClassCastException
                | LinkageError
                | ServiceConfigurationError e) {
            throw missing(connection, "its driver cannot be loaded: " + e);
        }
        throw missing(connection, "no driver accepts its 'url'.");
    }

    private static StarwrightException missing(Connection connection, String problem) {
        return StarwrightException.model(
                connection.position(),
                "connections." + connection.name() + ": " + problem,
                "Check the URL. For a database other than PostgreSQL, MariaDB, MySQL, SQLite and SQL Server, put its JDBC driver's jar into the project's folder "
                        + FOLDER + "/.");
    }

    private static ClassLoader loader(Path folder) throws IOException {
        ClassLoader own = Objects.requireNonNull(Drivers.class.getClassLoader());
        if (!Files.isDirectory(folder)) {
            return own;
        }
        try (Stream<Path> files = Files.list(folder)) {
            List<Path> jars = files.filter(file -> file.toString().endsWith(".jar"))
                    .sorted()
                    .toList();
            List<URL> urls = new ArrayList<>();
            for (Path jar : jars) {
                urls.add(jar.toUri().toURL());
            }
            return LOADERS.computeIfAbsent(jars, absent -> new URLClassLoader(urls.toArray(URL[]::new), own));
        }
    }
}
