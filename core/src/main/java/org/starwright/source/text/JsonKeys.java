package org.starwright.source.text;

import java.io.Serializable;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.starwright.model.ReadOptions;
import org.starwright.source.part.Cells;
import org.starwright.source.part.FileRequest;
import org.starwright.source.part.Traits;
import org.starwright.sql.ColumnNames;

/** The keys in some of a JSON file's objects, and what their values were. */
final class JsonKeys implements Serializable {
    private final Set<String> keys = new LinkedHashSet<>();
    private final Set<String> withStrings = new HashSet<>();
    private final Set<String> withIntegers = new HashSet<>();
    private final Set<String> withFractions = new HashSet<>();

    static JsonKeys of(FileRequest request, JsonRecords row) {
        JsonKeys found = new JsonKeys();
        while (row.next()) {
            row.values().forEach((key, value) -> found.see(key, value, request.options()));
            found.refuseTooMany(request, row.position().line());
        }
        return found;
    }

    private void see(String key, JsonRecords.Value value, ReadOptions options) {
        keys.add(key);
        if (value.kind() == JsonRecords.Kind.FRACTION) {
            withFractions.add(key);
        } else if (value.kind() == JsonRecords.Kind.INTEGER) {
            withIntegers.add(key);
        } else if (value.kind() == JsonRecords.Kind.STRING && !isNull(value.text(), options)) {
            withStrings.add(key);
        }
    }

    private static boolean isNull(String text, ReadOptions options) {
        String trimmed = Cells.trim(text);
        return trimmed.isEmpty() || options.nulls().contains(trimmed);
    }

    private void refuseTooMany(FileRequest request, long line) {
        if (keys.size() > FileRequest.MOST_COLUMNS) {
            throw request.tooManyColumns(line);
        }
    }

    void add(JsonKeys later) {
        keys.addAll(later.keys);
        withStrings.addAll(later.withStrings);
        withIntegers.addAll(later.withIntegers);
        withFractions.addAll(later.withFractions);
    }

    /** The file with these keys as its columns. */
    JsonPart part(FileRequest request, JsonShape shape) {
        refuseTooMany(request, 0);
        List<Traits> traits = keys.stream()
                .map(key -> new Traits(
                        quoting(key), withFractions.contains(key) ? Character.valueOf('.') : null, false, false))
                .toList();
        return new JsonPart(request, shape, List.copyOf(keys), ColumnNames.ofHeader(List.copyOf(keys)), traits);
    }

    private Traits.Quoting quoting(String key) {
        if (!withStrings.contains(key)) {
            return Traits.Quoting.NONE;
        }
        return withIntegers.contains(key) || withFractions.contains(key)
                ? Traits.Quoting.MIXED
                : Traits.Quoting.NOT_NUMBER_OR_BOOLEAN;
    }
}
