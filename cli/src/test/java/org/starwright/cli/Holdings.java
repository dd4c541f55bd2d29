package org.starwright.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.starwright.engine.duckdb.DuckDb;

/**
 * All that readers can see of a {@link org.starwright.cli.nights.Night}'s project: each table's rows in order, and each file's text.
 *
 * @param files the exports, the metastore's definitions and its members
 */
record Holdings(
        Map<String, List<String>> warehouse, Map<String, List<String>> target, Map<String, List<String>> files) {
    static Holdings of(Path project) throws IOException, SQLException {
        return of(project, Mart.SQLITE);
    }

    static Holdings of(Path project, Mart mart) throws IOException, SQLException {
        Map<String, List<String>> files = new TreeMap<>();
        try (Connection engine = DriverManager.getConnection("jdbc:duckdb:")) {
            for (String name : names(project)) {
                if (name.matches("metastore/[^.].*\\.parquet")) {
                    files.put(name, rows(engine, "FROM '" + project.resolve(name) + "'"));
                } else if (name.matches("(out|metastore)/[^.].*")) {
                    // A definition's version names the run that made it.
                    files.put(
                            name,
                            Files.readAllLines(project.resolve(name)).stream()
                                    .filter(line -> !line.startsWith("version:"))
                                    .toList());
                }
            }
        }
        Properties readOnly = new Properties();
        readOnly.setProperty("duckdb.read_only", "true");
        Path warehouse = project.resolve("warehouse.duckdb");
        return new Holdings(
                DuckDb.exists(warehouse)
                        ? tables(
                                "jdbc:duckdb:" + warehouse,
                                readOnly,
                                "SELECT table_name FROM information_schema.tables WHERE table_schema = 'main'")
                        : Map.of(),
                mart.tables(project),
                files);
    }

    /** Every file of the project, hidden ones too. */
    static List<String> names(Path project) throws IOException {
        try (Stream<Path> all = Files.walk(project)) {
            return all.filter(Files::isRegularFile)
                    .map(file -> project.relativize(file).toString())
                    .sorted()
                    .toList();
        }
    }

    /** The rows of each table that a query names. */
    static Map<String, List<String>> tables(String url, Properties settings, String names) throws SQLException {
        Map<String, List<String>> tables = new TreeMap<>();
        try (Connection database = DriverManager.getConnection(url, settings)) {
            for (String table : rows(database, names)) {
                tables.put(table, rows(database, "SELECT * FROM " + table));
            }
        }
        return tables;
    }

    private static List<String> rows(Connection database, String query) throws SQLException {
        List<String> rows = new ArrayList<>();
        try (Statement statement = database.createStatement();
                ResultSet result = statement.executeQuery(query)) {
            int columns = result.getMetaData().getColumnCount();
            while (result.next()) {
                StringJoiner row = new StringJoiner(",");
                for (int column = 1; column <= columns; column++) {
                    row.add(result.getString(column));
                }
                rows.add(row.toString());
            }
        }
        Collections.sort(rows);
        return rows;
    }
}
