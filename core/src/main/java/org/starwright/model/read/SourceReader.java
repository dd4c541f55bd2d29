package org.starwright.model.read;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.starwright.model.Source;
import org.starwright.model.shape.Key;
import org.starwright.model.shape.Shapes;
import org.starwright.model.shape.Value;
import org.starwright.model.yaml.Scalar;

/** Reads where an object's rows come from. */
final class SourceReader {
    private static final String RAW = "raw.";

    private static final Key FILE = new Key("file", Shapes.TEXTS, "A path, a glob or a list of them.");
    private static final Key FROM = new Key("from", Shapes.TEXT, "Another object, or raw.NAME for its rows as read.");
    private static final Key SQL = new Key("sql", Shapes.TEXT, "A SELECT over other objects.");
    private static final Key ROWS =
            new Key("rows", Shapes.listOf(Shapes.mapOf(Shapes.DATUM)), "Rows, as a list of maps.");
    private static final Key EVERY =
            new Key("every", Shapes.choice(Source.Step.values()), "The step between dates. Default: day.");
    private static final Key DATES = new Key(
            "dates",
            Shapes.fields("dates", DateRange.FROM, DateRange.TO, EVERY),
            "Generated rows with one column, date.");

    private static final List<Key> SOURCES = List.of(FILE, FROM, SQL, DatabaseSourceReader.CONNECTION, ROWS, DATES);

    static final List<Key> KEYS = Shapes.fields("source")
            .with(SOURCES)
            .with(DatabaseSourceReader.OPTIONS)
            .keys();

    private SourceReader() {}

    static Source require(Value object) {
        return find(object)
                .orElseThrow(() -> object.error(
                        "It has no source.",
                        "Give it one of " + SOURCES.stream().map(Key::toString).collect(Collectors.joining(", "))
                                + "."));
    }

    static Optional<Source> find(Value object) {
        Optional<Key> source = object.oneOf(SOURCES);
        if (object.has(DatabaseSourceReader.CONNECTION)) {
            return Optional.of(DatabaseSourceReader.read(object));
        }
        object.refuse(DatabaseSourceReader.OPTIONS, "needs 'connection'.", "Add that, or remove it.");
        return source.map(key -> read(key, object.require(key)));
    }

    private static Source read(Key key, Value value) {
        if (key.is(FILE)) {
            if (value.items().isEmpty()) {
                throw value.error("The list is empty.", "Name at least one file.");
            }
            return new Source.FilePatterns(
                    value.items().stream().map(Value::located).toList(), value.position());
        }
        if (key.is(FROM)) {
            String name = value.object().text();
            boolean raw = name.startsWith(RAW);
            return new Source.From(raw ? name.substring(RAW.length()) : name, raw, value.position());
        }
        if (key.is(SQL)) {
            return new Source.Query(value.text(), value.position());
        }
        if (key.is(ROWS)) {
            return inline(value);
        }
        Source.Step every = value.choice(EVERY, Source.Step.DAY);
        DateRange range = DateRange.read(value, every);
        return new Source.Dates(range.from(), range.to(), every, value.position());
    }

    private static Source inline(Value list) {
        Set<String> columns = new LinkedHashSet<>();
        List<Source.InlineRow> rows = new ArrayList<>();
        for (Value row : list.items()) {
            if (!row.isMap()) {
                throw row.error("A row is empty.", "Write it as { column: value }, or remove it.");
            }
            Map<String, String> values = new LinkedHashMap<>();
            Set<String> quoted = new HashSet<>();
            for (Value.Named cell : row.columnEntries()) {
                String column = cell.name().column().text();
                Scalar value = cell.value().scalar();
                columns.add(column);
                if (!value.isNull()) {
                    values.put(column, value.text());
                }
                if (value.style() == Scalar.Style.QUOTED) {
                    quoted.add(column);
                }
            }
            rows.add(new Source.InlineRow(Collections.unmodifiableMap(values), Set.copyOf(quoted), row.position()));
        }
        return new Source.Inline(List.copyOf(columns), List.copyOf(rows), list.position());
    }
}
