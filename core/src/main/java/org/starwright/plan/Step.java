package org.starwright.plan;

/** One piece of a run's work on one dataset, view or enumeration. */
public sealed interface Step {
    String object();

    /** Reads what is new in the source, as typed rows. */
    record Read(String object) implements Step {}

    /** Computes one column. */
    record Derive(String object, String column) implements Step {}

    /** Finds the bad, filtered and repeated rows. */
    record Check(String object) implements Step {}

    /** Brings the warehouse up to date with the valid rows, the enumerated values or the view's SQL. */
    record Store(String object) implements Step {}
}
