package org.starwright.engine;

import java.io.Serializable;
import java.util.function.Consumer;

/**
 * Takes a share of a query's rows out of the engine, and tells what it did. It may run on another machine, and more than
 * once, as a {@link Workers.Task} may. Only what the attempts that count have returned reaches the caller.
 */
public interface Drain<T> extends Serializable {
    /** Takes the share, whose rows the argument gives to a sink, once. */
    T take(Consumer<RowSink> rows);
}
