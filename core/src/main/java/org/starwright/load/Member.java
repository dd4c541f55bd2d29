package org.starwright.load;

import org.starwright.plan.Step;

/** One dataset, view or enumeration of a group that is being loaded. */
interface Member {
    /** Whether anything that its rows depend on has changed. */
    boolean isStale();

    /** Does one of its steps. Returns false if the steps that have not stored anything must be done over. */
    boolean perform(Step step);

    /** Notes that it is up to date. */
    void finish(boolean loaded);
}
