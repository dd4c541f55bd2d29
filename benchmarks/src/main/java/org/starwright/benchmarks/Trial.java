package org.starwright.benchmarks;

import java.io.IOException;
import java.util.List;

/** One process to time. Each repetition has a new, empty folder. */
record Trial(String name, Procedure procedure, Check check) {
    /** Prepares the folder, and returns the measurement of the one process that counts. */
    interface Procedure {
        Measurement measure(Workspace workspace) throws IOException;
    }

    /** Throws if the procedure's result is wrong. */
    interface Check {
        /** For a procedure whose exit status says all. */
        Check NONE = workspace -> {};

        void verify(Workspace workspace) throws IOException;

        /** Those scripts of the resource folder {@code checks}. */
        static Check of(String... scripts) {
            return workspace -> workspace.check(List.of(scripts));
        }
    }
}
