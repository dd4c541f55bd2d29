package org.starwright.studio.task;

import java.util.function.Supplier;

/** One thing that a user can do by filling in a form. */
interface Task {
    /**
     * Lays out the form, as far as what was entered allows.
     *
     * @return asked only when no required value is missing
     */
    Supplier<Proposal> fill(Form form, Workbench bench);

    /** For a form that cannot go on until a required value is given. */
    static Supplier<Proposal> unfinished() {
        return () -> {
            throw new IllegalStateException("The form lacks a required value.");
        };
    }
}
