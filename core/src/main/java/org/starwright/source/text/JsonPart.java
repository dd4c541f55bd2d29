package org.starwright.source.text;

import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.starwright.model.ReadOptions;
import org.starwright.source.part.Cells;
import org.starwright.source.part.FileRequest;
import org.starwright.source.part.RecordPart;
import org.starwright.source.part.Records;
import org.starwright.source.part.Traits;
import org.starwright.sql.ColumnNames;

/**
 * A JSON file that has been read once for its keys.
 *
 * @param keys as the file spells them, one for each column
 */
record JsonPart(FileRequest request, JsonShape shape, List<String> keys, List<String> columns, List<Traits> allTraits)
        implements RecordPart {
    static JsonPart of(FileRequest request) {
        JsonShape shape = JsonShape.of(request);
        Set<String> keys = new LinkedHashSet<>();
        Set<String> withStrings = new HashSet<>();
        Set<String> withFractions = new HashSet<>();
        try (JsonRecords row = new JsonRecords(request, shape, List.of())) {
            while (row.next()) {
                row.values().forEach((key, value) -> {
                    keys.add(key);
                    if (value.kind() == JsonRecords.Kind.FRACTION) {
                        withFractions.add(key);
                    } else if (value.kind() == JsonRecords.Kind.STRING && !isNull(value.text(), request.options())) {
                        withStrings.add(key);
                    }
                });
                if (keys.size() > FileRequest.MOST_COLUMNS) {
                    throw request.tooManyColumns(row.position().line());
                }
            }
        }
        List<Traits> traits = keys.stream()
                .map(key -> new Traits(
                        withStrings.contains(key) ? Traits.Quoting.NOT_NUMBER_OR_BOOLEAN : Traits.Quoting.NONE,
                        withFractions.contains(key) ? Character.valueOf('.') : null,
                        false,
                        false))
                .toList();
        return new JsonPart(request, shape, List.copyOf(keys), ColumnNames.ofHeader(List.copyOf(keys)), traits);
    }

    private static boolean isNull(String text, ReadOptions options) {
        String trimmed = Cells.trim(text);
        return trimmed.isEmpty() || options.nulls().contains(trimmed);
    }

    @Override
    public long bytes() {
        return request.file().size();
    }

    @Override
    public String label() {
        return request.file().label();
    }

    @Override
    public boolean isSparse() {
        return true;
    }

    @Override
    public Traits traits(int column) {
        return allTraits.get(column);
    }

    @Override
    public Records open() {
        return new JsonRecords(request, shape, keys);
    }
}
