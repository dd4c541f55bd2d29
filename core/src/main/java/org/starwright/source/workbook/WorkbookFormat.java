package org.starwright.source.workbook;

import java.io.IOException;
import java.util.Set;
import org.starwright.engine.Engine;
import org.starwright.source.Part;
import org.starwright.source.part.FileFormat;
import org.starwright.source.part.FileRequest;

/** One sheet of an xlsx workbook: the one that {@code sheet} names, or else the first visible one with a table. */
public final class WorkbookFormat implements FileFormat {
    @Override
    public Set<String> extensions() {
        return Set.of("xlsx", "xlsm");
    }

    @Override
    public Part open(FileRequest request, Engine engine) throws IOException {
        UnpackedSize.check(request);
        return SheetPart.of(request);
    }
}
