package org.starwright.model;

import java.nio.file.Path;
import org.starwright.error.Position;

/**
 * A file that follows one object.
 *
 * @param label the path as the model spells it, which holds no secret
 * @param spreadsheet whether delimited text is meant to be opened in a spreadsheet
 */
public record Export(
        String object,
        Path file,
        String label,
        Format format,
        boolean gzipped,
        boolean spreadsheet,
        Position position) {

    /** The kinds of file, each named as its extension. */
    public enum Format {
        CSV,
        TSV,
        PARQUET,
        JSON,
        JSONL,
        XLSX,
        BTX;

        public boolean isDelimited() {
            return this == CSV || this == TSV;
        }

        public boolean isJson() {
            return this == JSON || this == JSONL;
        }
    }
}
