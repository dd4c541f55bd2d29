package org.starwright.api;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.starwright.engine.RowSink;
import org.starwright.load.RunOptions;
import org.starwright.report.ObjectDescription;
import org.starwright.report.RunListener;
import org.starwright.report.RunReport;
import org.starwright.report.UndoReport;

/**
 * A project folder and its model. It holds the warehouse open only while a method runs. Every failure that a user can
 * mend is a {@link StarwrightException}.
 */
@SuppressWarnings("DoNotCallSuggester")
public final class Project {
    private Project() {}

    public static Project open(Path directory) {
        return open(directory, ProjectOptions.DEFAULT);
    }

    /** Reads the folder's model. */
    public static Project open(Path directory, ProjectOptions options) {
        throw new UnsupportedOperationException();
    }

    /** Validates the model against the sources' headers, writes nothing, and returns the warnings. */
    public List<String> check() {
        throw new UnsupportedOperationException();
    }

    /** Loads what has changed, all or nothing. */
    public RunReport run(RunOptions options, RunListener listener) {
        throw new UnsupportedOperationException();
    }

    /** Does all that {@link #run} would, and then keeps none of it. */
    public RunReport plan(RunOptions options, RunListener listener) {
        throw new UnsupportedOperationException();
    }

    /** Creates and alters structures, and loads nothing. */
    public RunReport deploy(RunOptions options, RunListener listener) {
        throw new UnsupportedOperationException();
    }

    /** Takes back the last run that changed anything. */
    public UndoReport undo() {
        throw new UnsupportedOperationException();
    }

    /** Stops the call that another thread is making, which then changes nothing. */
    public void cancel() {
        throw new UnsupportedOperationException();
    }

    /** Streams an object's first rows. Without a stage: the stored ones if there are any, else the valid ones. */
    public void preview(String object, @Nullable Stage stage, long limit, RowSink sink) {
        throw new UnsupportedOperationException();
    }

    /** Every object, without its fields. */
    public List<ObjectDescription> describe() {
        throw new UnsupportedOperationException();
    }

    public ObjectDescription describe(String name) {
        throw new UnsupportedOperationException();
    }

    /** Streams a query's result. The warehouse is opened read-only. */
    public void sql(String query, RowSink sink) {
        throw new UnsupportedOperationException();
    }

    /** Streams the master row for one value. A value that the dictionary lacks is an error. */
    public void translate(String dictionary, String value, @Nullable String system, RowSink sink) {
        throw new UnsupportedOperationException();
    }
}
