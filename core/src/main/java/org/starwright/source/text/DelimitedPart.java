package org.starwright.source.text;

import java.util.List;
import java.util.Optional;
import org.starwright.source.part.FileRequest;
import org.starwright.source.part.FlawlessFile;
import org.starwright.source.part.RecordPart;
import org.starwright.source.part.Records;
import org.starwright.source.part.Stretch;
import org.starwright.source.part.Traits;

/** A delimited file whose layout is known. */
record DelimitedPart(FileRequest request, DelimitedLayout layout) implements RecordPart {
    @Override
    public String label() {
        return request.file().label();
    }

    @Override
    public List<String> columns() {
        return layout.head().columns();
    }

    @Override
    public boolean isSparse() {
        return false;
    }

    @Override
    public Traits traits(int column) {
        return new Traits(Traits.Quoting.NONE, null, layout.delimiter() == ';', false);
    }

    @Override
    public Records open() {
        return open(Stretch.WHOLE);
    }

    @Override
    public Records open(Stretch stretch) {
        return new DelimitedRecords(request, layout, stretch);
    }

    @Override
    public long bytes() {
        return request.file().size();
    }

    @Override
    public boolean isDivisible() {
        return TextInput.isVerbatim(request);
    }

    @Override
    public Optional<FlawlessFile> flawless() {
        return Survey.of(request, layout);
    }
}
