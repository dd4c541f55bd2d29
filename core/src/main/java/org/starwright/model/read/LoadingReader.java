package org.starwright.model.read;

import java.util.List;
import org.starwright.model.Deletes;
import org.starwright.model.Loading;
import org.starwright.model.shape.Key;
import org.starwright.model.shape.Shapes;
import org.starwright.model.shape.Value;

/** Reads how the rows of a table or fact meet the stored ones. */
final class LoadingReader {
    static final Key KEY = new Key("key", Shapes.TEXTS, "The column or columns that identify a row.");
    static final Key CHANGED_AT =
            new Key("changed_at", Shapes.TEXT, "SQL for the time when the source changed the row.");
    static final Key LOAD = new Key(
            "load",
            Shapes.choice(Loading.Mode.values()),
            "How rows meet the stored ones. Default: replace for a table, merge for a fact with a key.");
    private static final Key UPDATE =
            new Key("update", Shapes.TEXTS, "The only columns that a merge overwrites; [] only inserts.");
    private static final Key ON_CHANGE = Key.descriptive(
            "on_change",
            Shapes.choice(Loading.OnChange.values()),
            "What a rewritten file means to an append. Default: stop.");

    static final List<Key> KEYS = List.of(KEY, LOAD, UPDATE, ON_CHANGE, CHANGED_AT, DeletesReader.DELETES);

    private LoadingReader() {}

    static Loading read(Value object, Loading.Mode usual) {
        Loading.Mode mode =
                object.choice(LOAD, object.has(DatabaseSourceReader.INCREMENTAL) ? Loading.Mode.MERGE : usual);
        Deletes deletes = DeletesReader.read(object);
        if (!object.has(KEY)) {
            String hint = "Add 'key' with the columns that identify a row.";
            if (mode == Loading.Mode.MERGE) {
                throw object.find(LOAD)
                        .map(load -> load.error("'load: merge' needs a 'key'.", hint))
                        .orElse(object.error(
                                "Without a 'key', it must state 'load: append' or 'load: replace'.", hint));
            }
            object.refuse(
                    deletes instanceof Deletes.Keep ? List.of(CHANGED_AT) : List.of(DeletesReader.DELETES),
                    "needs a 'key'.",
                    hint);
        }
        if (mode != Loading.Mode.MERGE) {
            object.refuse(List.of(UPDATE), "needs 'load: merge'.", "Add that, or remove it.");
        }
        if (mode != Loading.Mode.APPEND) {
            object.refuse(List.of(ON_CHANGE), "needs 'load: append'.", "Add that, or remove it.");
        }
        return new Loading(
                mode,
                object.find(KEY).map(Value::someColumns).orElse(List.of()),
                object.find(UPDATE).map(Value::columns).orElse(null),
                object.choice(ON_CHANGE, Loading.OnChange.STOP),
                object.located(CHANGED_AT),
                deletes);
    }
}
