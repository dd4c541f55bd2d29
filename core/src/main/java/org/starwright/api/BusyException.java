package org.starwright.api;

/** A call cannot be answered now, because a run or another program has the warehouse. It may succeed later. */
public final class BusyException extends RuntimeException {
    BusyException(String message) {
        super(message);
    }

    static BusyException warehouse() {
        return new BusyException("A run is under way, or another program has the warehouse open.");
    }
}
