package org.starwright.source.text;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.starwright.source.Part;
import org.starwright.source.part.FlawlessFile;
import org.starwright.source.part.RecordPart;
import org.starwright.source.part.Records;
import org.starwright.source.part.Traits;

/** A delimited file that the engine reads where it is, however small, so that a written plan names the file itself. */
public final class ReadInPlace implements RecordPart {
    private final DelimitedPart file;

    private ReadInPlace(DelimitedPart file) {
        this.file = file;
    }

    /** Any other part is given back as it is. */
    public static Part of(Part part) {
        return part instanceof DelimitedPart file ? new ReadInPlace(file) : part;
    }

    @Override
    public String label() {
        return file.label();
    }

    @Override
    public List<String> columns() {
        return file.columns();
    }

    @Override
    public boolean isSparse() {
        return file.isSparse();
    }

    @Override
    public Traits traits(int column) {
        return file.traits(column);
    }

    @Override
    public Records open() {
        return file.open();
    }

    @Override
    public Optional<FlawlessFile> flawless() {
        try {
            return Survey.of(file.request(), file.layout());
        } catch (IOException e) {
            throw file.request().unreadable(e);
        }
    }
}
