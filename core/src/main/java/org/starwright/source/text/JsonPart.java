package org.starwright.source.text;

import java.util.List;
import org.starwright.source.part.FileRequest;
import org.starwright.source.part.RecordPart;
import org.starwright.source.part.Records;
import org.starwright.source.part.Stretch;
import org.starwright.source.part.Traits;

/**
 * A JSON file that has been read once for its keys.
 *
 * @param keys as the file spells them, one for each column
 */
record JsonPart(FileRequest request, JsonShape shape, List<String> keys, List<String> columns, List<Traits> allTraits)
        implements RecordPart {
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
        return open(Stretch.WHOLE);
    }

    @Override
    public Records open(Stretch stretch) {
        return new JsonRecords(request, shape, keys, stretch);
    }

    @Override
    public boolean isDivisible() {
        return shape.kind() == JsonShape.Kind.LINES && TextInput.isVerbatim(request);
    }
}
