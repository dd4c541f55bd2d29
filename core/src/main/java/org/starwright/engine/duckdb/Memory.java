package org.starwright.engine.duckdb;

import com.sun.management.OperatingSystemMXBean;
import java.lang.management.ManagementFactory;
import java.util.Objects;
import java.util.Optional;

/** How much memory the engine may take before it spills to disk. */
final class Memory {
    static final String VARIABLE = "STARWRIGHT_MEMORY";

    /** Each core holds a few blocks of each column that it writes, and those cannot spill. */
    private static final int MEGABYTES_PER_COLUMN_AND_CORE = 3;

    private static final int BYTES_PER_JOINED_ROW = 300;
    private static final int MOST_JOINED_MEGABYTES = 3200;
    private static final int CORES = Runtime.getRuntime().availableProcessors();
    private static final long USUAL_MEGABYTES = 500 + 150L * CORES;

    private long megabytes = USUAL_MEGABYTES;

    /** The user's limit, or else enough for each core to work at full speed on rows of usual width. */
    static String initial() {
        return Objects.requireNonNullElse(System.getenv(VARIABLE), USUAL_MEGABYTES + "MB");
    }

    /** A higher limit, if rows of this many columns need one and may have it. */
    Optional<String> forColumns(int columns) {
        return raiseTo((long) columns * CORES * MEGABYTES_PER_COLUMN_AND_CORE);
    }

    /** The same for a join's smaller side. If that spills, so does all of the larger side. */
    Optional<String> forJoined(long rows) {
        return raiseTo(Math.min(MOST_JOINED_MEGABYTES, rows * BYTES_PER_JOINED_ROW / 1_000_000));
    }

    Optional<String> doubled() {
        return raiseTo(megabytes * 2);
    }

    private Optional<String> raiseTo(long wanted) {
        if (wanted <= megabytes || System.getenv(VARIABLE) != null) {
            return Optional.empty();
        }
        long half =
                ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class).getTotalMemorySize() / 2_000_000;
        if (half <= megabytes) {
            return Optional.empty();
        }
        megabytes = Math.min(wanted, half);
        return Optional.of(megabytes + "MB");
    }
}
