package org.starwright.api;

import java.util.Optional;
import org.starwright.error.StarwrightException;
import org.starwright.model.Model;
import org.starwright.model.Target;
import org.starwright.report.RestoreReport;
import org.starwright.target.Restore;

/** A project's target databases. */
public final class Targets {
    private final Model model;
    private final Warehouse warehouse;

    Targets(Model model, Warehouse warehouse) {
        this.model = model;
        this.warehouse = warehouse;
    }

    /**
     * Makes a lost warehouse again from a restorable target, all or nothing. A warehouse that exists is refused.
     *
     * @return empty if no run has reached the target yet
     */
    public Optional<RestoreReport> restore(String name) {
        Target target = model.databases().target(name);
        if (!target.restorable()) {
            throw StarwrightException.model(
                    target.position(),
                    "The target " + target.name() + " does not have 'restorable: true', so it lacks the private state.",
                    "Add that, and run once while the warehouse is still there.");
        }
        return warehouse.writeAlone(engine -> Restore.from(model, target, engine));
    }
}
