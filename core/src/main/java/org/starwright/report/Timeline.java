package org.starwright.report;

import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One member's versions, the earliest first. A dimension without history gives one. */
public record Timeline(List<Version> versions) {

    /**
     * One row of the dimension.
     *
     * @param from null without history
     * @param to null while it is current
     * @param changed the columns whose values differ from the version before
     */
    public record Version(
            long surrogate,
            @Nullable LocalDateTime from,
            @Nullable LocalDateTime to,
            Map<String, @Nullable Object> values,
            Set<String> changed,
            List<Facts> facts) {}

    /**
     * The rows of one fact that point to a version through one link.
     *
     * @param sums each measure that is a plain sum
     */
    public record Facts(String fact, String link, long rows, Map<String, String> sums) {}
}
