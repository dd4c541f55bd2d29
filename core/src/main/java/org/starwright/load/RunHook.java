package org.starwright.load;

import java.util.Set;
import java.util.function.Consumer;
import org.starwright.engine.Engine;
import org.starwright.model.Model;
import org.starwright.row.RunContext;

/** Something that follows the warehouse: the metastore, the targets or the exports. */
public interface RunHook {
    /**
     * Checks what a run, plan, deploy or check has made, inside its transaction. Throwing stops it, and nothing changes.
     *
     * @param loaded the datasets, views and enumerations that it covered
     */
    default void verify(RunContext context, Set<String> loaded) {}

    /**
     * Catches up with the warehouse, once a run, deploy, undo or erasure has committed. If it throws, the warehouse stays
     * committed, the other hooks still run, and the next command tries again.
     *
     * @param notes takes a sentence for each thing that was done
     */
    default void catchUp(Model model, Engine engine, Consumer<String> notes) {}
}
