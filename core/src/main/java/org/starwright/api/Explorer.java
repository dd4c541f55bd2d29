package org.starwright.api;

import java.nio.file.Path;
import java.util.function.Function;
import org.starwright.engine.Engine;
import org.starwright.model.Model;
import org.starwright.model.read.ModelReader;

/**
 * Looks into a project for a program that stays open. Every call reads with {@link Courtesy}, and so may throw
 * {@link BusyException}. Any number of threads may share one.
 */
public final class Explorer {
    private final Model model;
    private final Warehouse warehouse;

    private Explorer(Model model) {
        this.model = model;
        this.warehouse = new Warehouse(model);
    }

    public static Explorer open(Path directory, ProjectOptions options) {
        return new Explorer(ModelReader.read(
                directory, options.environment(), options.variables(), options.injections(), options.takeOver()));
    }

    public Model model() {
        return model;
    }

    /** Does work on the read-only warehouse, which is an empty one before the first run. */
    public <T> T read(Function<Engine, T> work) {
        return warehouse.visit(work);
    }
}
