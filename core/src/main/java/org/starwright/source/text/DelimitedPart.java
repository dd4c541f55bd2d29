package org.starwright.source.text;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.starwright.source.part.FileRequest;
import org.starwright.source.part.FlawlessFile;
import org.starwright.source.part.RecordPart;
import org.starwright.source.part.Records;
import org.starwright.source.part.Traits;

/** A delimited file whose layout is known. */
record DelimitedPart(FileRequest request, DelimitedLayout layout) implements RecordPart {
    /** Below this size, copying a file's rows costs less than having the engine open it. */
    private static final long LEAST_BYTES_IN_PLACE = 1 << 16;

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
        try {
            return new DelimitedRecords(
                    request, layout, new RecordScanner(TextInput.open(request).bytes(), layout.delimiter()));
        } catch (IOException e) {
            throw request.unreadable(e);
        }
    }

    @Override
    public long bytes() {
        return request.file().size();
    }

    @Override
    public List<Stretch> cutNear(long[] places) {
        try {
            List<Stretch> stretches = new ArrayList<>();
            for (Span span : Span.cut(request, places)) {
                stretches.add(new Stretch(span.bytes(), () -> open(span)));
            }
            return stretches.size() < 2 ? List.of(whole()) : stretches;
        } catch (IOException e) {
            throw request.unreadable(e);
        }
    }

    private Records open(Span span) {
        try {
            return DelimitedRecords.ofStretch(
                    request, layout, new RecordScanner(span.open(), layout.delimiter()), span.isFirst());
        } catch (IOException e) {
            throw request.unreadable(e);
        }
    }

    @Override
    public Optional<FlawlessFile> flawless() {
        try {
            return request.file().size() < LEAST_BYTES_IN_PLACE ? Optional.empty() : Survey.of(request, layout);
        } catch (IOException e) {
            throw request.unreadable(e);
        }
    }
}
