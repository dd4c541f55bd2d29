package org.starwright.load;

import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.starwright.engine.EngineException;
import org.starwright.error.Position;
import org.starwright.error.StarwrightException;

/** Words the engine's failures for users. */
public final class Failures {
    private Failures() {}

    public static StarwrightException explain(EngineException failure, @Nullable Position position, String what) {
        String reason = failure.reason();
        String lower = reason.toLowerCase(Locale.ROOT);
        if (lower.contains("interrupt")) {
            return StarwrightException.system("The command was stopped. Nothing was changed.", null, failure);
        }
        if (lower.contains("no space left") || lower.contains("max_temp_directory_size")) {
            return StarwrightException.system(
                    what + ", because the disk is full: "
                            + reason.lines().findFirst().orElse(""),
                    "Free some space beside the warehouse, and run again. Nothing was changed.",
                    failure);
        }
        if (failure.isOutOfMemory()) {
            return StarwrightException.system(
                    what + " in the memory allowed: "
                            + reason.lines().findFirst().orElse(""),
                    "Allow more, as with STARWRIGHT_MEMORY=4GB. Nothing was changed.",
                    failure);
        }
        return StarwrightException.data(position, what + ": " + reason, null);
    }
}
