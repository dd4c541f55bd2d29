package org.starwright.source.text;

import java.io.Serializable;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.starwright.model.ReadOptions;
import org.starwright.source.part.Cells;
import org.starwright.source.part.FileRequest;
import org.starwright.source.part.Traits;
import org.starwright.sql.ColumnNames;

/** The keys in some of a JSON file's objects, and what their values were. */
final class JsonKeys implements Serializable {
    /** Each key, with the kinds of its values. A string that means null does not count. */
    private final Map<String, Set<JsonRecords.Kind>> kinds = new LinkedHashMap<>();

    static JsonKeys of(FileRequest request, JsonRecords row) {
        JsonKeys found = new JsonKeys();
        PlainObjects nothingNew = found.nothingNew();
        while (row.next()) {
            int keys = found.kinds.size();
            row.values().forEach((key, value) -> found.see(key, value, request.options()));
            found.refuseTooMany(request, row.position().line());
            nothingNew = found.kinds.size() > keys ? found.nothingNew() : nothingNew;
            row.skip(nothingNew, Long.MAX_VALUE);
        }
        return found;
    }

    private void see(String key, JsonRecords.Value value, ReadOptions options) {
        Set<JsonRecords.Kind> seen = kindsOf(key);
        if (!seen.contains(value.kind())
                && (value.kind() != JsonRecords.Kind.STRING || !isNull(value.text(), options))) {
            seen.add(value.kind());
        }
    }

    /** Takes the lines that have only the keys seen so far, and only kinds of value that those have been seen with. */
    private PlainObjects nothingNew() {
        return new PlainObjects(List.copyOf(kinds.keySet()), List.copyOf(kinds.values()));
    }

    private Set<JsonRecords.Kind> kindsOf(String key) {
        return kinds.computeIfAbsent(key, absent -> EnumSet.noneOf(JsonRecords.Kind.class));
    }

    private static boolean isNull(String text, ReadOptions options) {
        String trimmed = Cells.trim(text);
        return trimmed.isEmpty() || options.nulls().contains(trimmed);
    }

    private void refuseTooMany(FileRequest request, long line) {
        if (kinds.size() > FileRequest.MOST_COLUMNS) {
            throw request.tooManyColumns(line);
        }
    }

    void add(JsonKeys later) {
        later.kinds.forEach((key, seen) -> kindsOf(key).addAll(seen));
    }

    /** The file with these keys as its columns. */
    JsonPart part(FileRequest request, JsonShape shape) {
        refuseTooMany(request, 0);
        List<String> keys = List.copyOf(kinds.keySet());
        List<Traits> traits = keys.stream()
                .map(key -> new Traits(
                        quoting(key),
                        kindsOf(key).contains(JsonRecords.Kind.FRACTION) ? Character.valueOf('.') : null,
                        false,
                        false))
                .toList();
        return new JsonPart(request, shape, keys, ColumnNames.ofHeader(keys), traits);
    }

    private Traits.Quoting quoting(String key) {
        if (!kindsOf(key).contains(JsonRecords.Kind.STRING)) {
            return Traits.Quoting.NONE;
        }
        return kindsOf(key).contains(JsonRecords.Kind.INTEGER) || kindsOf(key).contains(JsonRecords.Kind.FRACTION)
                ? Traits.Quoting.MIXED
                : Traits.Quoting.NOT_NUMBER_OR_BOOLEAN;
    }
}
