package org.starwright.cli.output;

import org.starwright.engine.RowSink;

/** Prints one result. */
interface RowWriter extends RowSink {
    /** Called after the last row, and not after a failure: a result that was cut short must not look whole. */
    void finish();
}
