package org.starwright.model.read;

import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.starwright.model.Deletes;
import org.starwright.model.Located;
import org.starwright.model.Source;
import org.starwright.model.shape.Key;
import org.starwright.model.shape.Shapes;
import org.starwright.model.shape.Value;

/** Reads a source that is a table or query of a connection. */
final class DatabaseSourceReader {
    private static final Pattern OVERLAP =
            Pattern.compile("(\\d{1,9})(?: ?(second|minute|hour|day|week)s?)?", Pattern.CASE_INSENSITIVE);

    static final Key CONNECTION = new Key("connection", Shapes.TEXT, "One of 'connections', with 'table' or 'query'.");
    private static final Key TABLE =
            new Key("table", Shapes.TEXT, "A table or view of the connection, as [SCHEMA.]NAME.");
    private static final Key QUERY = new Key("query", Shapes.TEXT, "A SELECT in the connection's own SQL.");
    private static final Key BY =
            new Key("by", Shapes.TEXT, "A date, timestamp or number that grows with each change.");
    private static final Key BACK = Key.descriptive(
            "overlap", Shapes.TEXT, "How far before the high mark to read again, such as 1 day, or 100 for a number.");
    static final Key INCREMENTAL = new Key(
            "incremental",
            Shapes.TEXT.or(Shapes.fields("incremental", BY, BACK)),
            "Reads from the last high mark, and merges by 'key'.");

    /** The keys that stand beside {@code connection}. */
    static final List<Key> OPTIONS = List.of(TABLE, QUERY, INCREMENTAL);

    private DatabaseSourceReader() {}

    static Source read(Value object) {
        Value connection = object.require(CONNECTION);
        Key what = object.oneOf(List.of(TABLE, QUERY))
                .orElseThrow(() -> connection.error("'connection' needs 'table' or 'query'.", "Add one of them."));
        Value text = object.require(what);
        return new Source.Database(
                connection.object().text(),
                what.is(QUERY),
                text.text().strip(),
                object.find(INCREMENTAL)
                        .map(value -> incremental(object, value))
                        .orElse(null),
                text.position());
    }

    private static Source.Incremental incremental(Value object, Value value) {
        if (object.has(LoadingReader.LOAD) && !object.says(LoadingReader.LOAD, "merge")) {
            throw value.error(
                    "'incremental' reads only part of the source and merges it, so it cannot stand beside 'load: "
                            + object.require(LoadingReader.LOAD).shown() + "'.",
                    "Write 'load: merge', or remove 'incremental'.");
        }
        if (DeletesReader.read(object) instanceof Deletes.Missing) {
            throw value.error(
                    "'incremental' reads only part of the source, so it cannot stand beside 'deletes: missing'.",
                    "Use 'deletes: { when: CONDITION }', or remove 'incremental'.");
        }
        if (!object.has(LoadingReader.KEY)) {
            throw value.error(
                    "'incremental' merges by 'key', which is missing.",
                    "Name the columns that identify a row of a table, dimension or fact in 'key'.");
        }
        Located by = (value.isMap() ? value.require(BY) : value).column();
        Optional<Value> overlap = value.find(BACK);
        if (overlap.isEmpty()) {
            return new Source.Incremental(by, 0, false);
        }
        Matcher parts = OVERLAP.matcher(overlap.get().text().strip());
        if (!parts.matches()) {
            throw overlap.get()
                    .error(
                            "'" + overlap.get().shown() + "' is not an overlap.",
                            "Write a whole number of seconds, minutes, hours, days or weeks, such as 1 day, or a plain number.");
        }
        Duration unit = parts.group(2) == null
                ? null
                : ChronoUnit.valueOf(parts.group(2).toUpperCase(Locale.ROOT) + "S")
                        .getDuration();
        long count = Long.parseLong(parts.group(1));
        return new Source.Incremental(by, unit == null ? count : count * unit.toSeconds(), unit != null);
    }
}
