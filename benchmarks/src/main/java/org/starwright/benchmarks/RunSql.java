package org.starwright.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Properties;

/** A process that runs one SQL file on a DuckDB database. Its arguments are the database and the file. */
public final class RunSql {
    private RunSql() {}

    public static void main(String[] arguments) throws IOException {
        Properties settings = new Properties();
        settings.setProperty("autoinstall_known_extensions", "false");
        try (Connection connection = DriverManager.getConnection("jdbc:duckdb:" + arguments[0], settings);
                Statement statement = connection.createStatement()) {
            statement.execute(Files.readString(Path.of(arguments[1])));
        } catch (SQLException e) {
            System.err.println(e.getMessage());
            System.exit(1);
        }
    }
}
