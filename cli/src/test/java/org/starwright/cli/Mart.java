package org.starwright.cli;

import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.starwright.cli.nights.Night;

/** The database that a night's project has as its target. */
interface Mart {
    /** A file in the project, which is saved and put back with it. */
    Mart SQLITE = new Mart() {
        @Override
        public String url() {
            return Night.MART;
        }

        @Override
        public Map<String, List<String>> tables(Path project) throws SQLException {
            Path file = project.resolve("mart.db");
            return !Files.exists(file)
                    ? Map.of()
                    : Holdings.tables(
                            "jdbc:sqlite:" + file,
                            new Properties(),
                            "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT GLOB '_starwright*'");
        }
    };

    String url();

    /** The rows of each of the users' tables. */
    Map<String, List<String>> tables(Path project) throws SQLException;

    /** Remembers what it holds, for {@link #putBack}. */
    default void save() throws SQLException {}

    default void putBack() throws SQLException {}
}
