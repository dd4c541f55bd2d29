package org.starwright.engine.duckdb;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.concurrent.locks.LockSupport;
import org.duckdb.DuckDBConnection;
import org.duckdb.DuckDBDriver;
import org.starwright.engine.Engine;
import org.starwright.engine.FileScans;
import org.starwright.error.StarwrightException;

/** Opens DuckDB warehouses, with the settings that keep a run offline, bounded and readable by older clients. */
public final class DuckDb {
    private static final Duration LOCK_WAIT = Duration.ofSeconds(Long.getLong("starwright.lockWaitSeconds", 10));
    private static final Duration LOCK_POLL = Duration.ofMillis(50);

    private DuckDb() {}

    /** Loads the driver and its native library, which the first connection would otherwise wait for. */
    public static void load() throws ClassNotFoundException {
        Class.forName("org.duckdb.DuckDBNative");
        Class.forName(DuckDBDriver.class.getName());
    }

    /** Whether there is a warehouse, and not just the first bytes of one. */
    public static boolean exists(Path file) {
        return Files.exists(file) && !UnfinishedFile.is(file);
    }

    /** Opens the file for writing, and creates it if need be. */
    public static Engine open(Path file, ZoneId zone) {
        try {
            Files.createDirectories(Objects.requireNonNull(file.toAbsolutePath().getParent()));
            UnfinishedFile.remove(file);
        } catch (IOException e) {
            throw StarwrightException.system("The warehouse " + file + " cannot be made: " + e, mend(e.toString()), e);
        }
        return writer(connect(file.toString(), writing()), file, zone);
    }

    /** Opens an existing file for writing, unless it is locked. */
    public static Optional<Engine> openIfFree(Path file, ZoneId zone) {
        return ifFree(file.toString(), writing()).map(connection -> writer(connection, file, zone));
    }

    /** Opens the file read-only unless it is locked, with other files out of reach. A missing one is seen as empty. */
    public static Optional<Engine> openConfinedIfFree(Path file, ZoneId zone) {
        boolean exists = exists(file);
        Properties settings = spillingElsewhere();
        settings.setProperty("max_temp_directory_size", "4GB");
        settings.setProperty(DuckDBDriver.DUCKDB_READONLY_PROPERTY, String.valueOf(exists));
        settings.setProperty("enable_external_access", "false");
        return ifFree(exists ? file.toString() : "", settings)
                .map(connection -> new DuckDbEngine(connection, zone, null));
    }

    private static Properties writing() {
        Properties settings = settings();
        settings.setProperty("storage_compatibility_version", "v1.4.0");
        return settings;
    }

    /** Only the process that holds the warehouse spools beside it, so any other's files were left by a crash. */
    private static Engine writer(DuckDBConnection connection, Path file, ZoneId zone) {
        Path spoolFolder = file.toAbsolutePath().resolveSibling("." + file.getFileName() + ".spool");
        File[] leftovers = spoolFolder.toFile().listFiles((folder, name) -> !name.startsWith(FileScans.SPOOL_PREFIX));
        if (leftovers != null) {
            Arrays.stream(leftovers).forEach(File::delete);
            spoolFolder.toFile().delete();
        }
        return new DuckDbEngine(connection, zone, spoolFolder);
    }

    /** Opens the file so that nothing can change it. */
    public static Engine openReadOnly(Path file, ZoneId zone) {
        Properties settings = spillingElsewhere();
        settings.setProperty(DuckDBDriver.DUCKDB_READONLY_PROPERTY, "true");
        return new DuckDbEngine(connect(file.toString(), settings), zone, null);
    }

    /** An empty warehouse that is gone when it closes. */
    public static Engine inMemory(ZoneId zone) {
        return new DuckDbEngine(connect("", spillingElsewhere()), zone, null);
    }

    private static Properties spillingElsewhere() {
        Properties settings = settings();
        settings.setProperty(
                "temp_directory",
                Path.of(
                                System.getProperty("java.io.tmpdir"),
                                "starwright-" + ProcessHandle.current().pid())
                        .toString());
        return settings;
    }

    private static Properties settings() {
        Properties settings = new Properties();
        settings.setProperty("autoinstall_known_extensions", "false");
        settings.setProperty("autoload_known_extensions", "false");
        settings.setProperty(DuckDBDriver.JDBC_STREAM_RESULTS, "true");
        settings.setProperty("default_transaction_invalidation_policy", "SYNTACTIC_ERRORS_DO_NOT_INVALIDATE");
        // This optimizer lifts what two expressions share out of their try(), where it then raises its error.
        settings.setProperty("disabled_optimizers", "common_subexpressions");
        // Each row group is compressed and written as it fills, which leaves the memory to the rows being read.
        settings.setProperty("write_buffer_row_group_count", "1");
        settings.setProperty("max_vacuum_tasks", "0");
        // Each commit is followed by a checkpoint, so a large one need not be written to the log first.
        settings.setProperty("checkpoint_threshold", "100KB");
        // On a low guess at the number of rows, an ASOF join would become a loop over every pair.
        settings.setProperty("asof_loop_join_threshold", "0");
        // Whole numbers in a range of up to this many bits are grouped without hashing.
        settings.setProperty("perfect_ht_threshold", "18");
        settings.setProperty("memory_limit", Memory.initial());
        return settings;
    }

    private static DuckDBConnection connect(String file, Properties settings) {
        long deadline = 0;
        try (WaitingNotice notice = new WaitingNotice(Path.of(file))) {
            for (boolean first = true; ; first = false) {
                try {
                    return connectOnce(file, settings);
                } catch (SQLException e) {
                    requireLocked(file, e);
                    // The first try may also have loaded the driver, which is no time spent waiting.
                    if (first || notice.isAnswered()) {
                        deadline = System.nanoTime() + LOCK_WAIT.toNanos();
                    }
                    if (System.nanoTime() > deadline) {
                        throw StarwrightException.system(
                                "The warehouse %s is in use by another process, and stayed locked for %s seconds.\n%s"
                                        .formatted(file, LOCK_WAIT.toSeconds(), e.getMessage()),
                                "Close the program that has it open, or let its run finish, and try again.",
                                e);
                    }
                    notice.post();
                    LockSupport.parkNanos(LOCK_POLL.toNanos());
                }
            }
        }
    }

    private static Optional<DuckDBConnection> ifFree(String file, Properties settings) {
        try {
            return Optional.of(connectOnce(file, settings));
        } catch (SQLException e) {
            requireLocked(file, e);
            return Optional.empty();
        }
    }

    private static DuckDBConnection connectOnce(String file, Properties settings) throws SQLException {
        return (DuckDBConnection) new DuckDBDriver().connect("jdbc:duckdb:" + file, (Properties) settings.clone());
    }

    private static void requireLocked(String file, SQLException refusal) {
        String reason = String.valueOf(refusal.getMessage());
        if (!reason.contains("Could not set lock")
                && !reason.contains("different configuration")
                && !reason.contains("another process")) {
            throw StarwrightException.system(
                    "The warehouse " + file + " cannot be opened: " + reason, mend(reason), refusal);
        }
    }

    private static String mend(String reason) {
        if (reason.contains("No space left")) {
            return "The disk is full. Free some space beside the warehouse, and run again.";
        }
        return reason.matches("(?s).*(Read-only file system|Permission denied|AccessDenied).*")
                ? "Copy the project to a folder that you may write, or name such a place in the model's 'warehouse'."
                : "Check the model's 'warehouse', and " + Memory.VARIABLE + " if you set it.";
    }
}
