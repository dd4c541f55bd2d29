package org.starwright.api;

/** A call cannot be answered now, because a run or another program has the warehouse. It may succeed later. */
public final class BusyException extends RuntimeException {
    private final boolean conflict;

    BusyException(String message, boolean conflict) {
        super(message);
        this.conflict = conflict;
    }

    /** Whether it was an activity that could not start beside another. */
    public boolean isConflict() {
        return conflict;
    }

    static BusyException guests() {
        return new BusyException("A plan, a preview or a query has the warehouse for now.", false);
    }

    static BusyException warehouse() {
        return new BusyException("A run is under way, or another program has the warehouse open.", false);
    }
}
