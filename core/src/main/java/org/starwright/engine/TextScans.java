package org.starwright.engine;

import java.nio.file.Path;
import java.util.List;

/** Spells the queries that read delimited files where they are. */
public interface TextScans {
    /**
     * How well-formed UTF-8 files are laid out. Each has a header line, one kind of line end and no flaw.
     *
     * @param multiline whether a quoted value holds a line break
     * @param longestRecord in bytes
     */
    record Layout(char delimiter, int fields, boolean multiline, int longestRecord) {}

    /** The name of a field, counted from 0. */
    static String field(int index) {
        return "field_" + index;
    }

    /** A SELECT of {@link FileScans#FILE} and each field as text, null if empty, in order of file and place. */
    String delimited(List<Path> files, Layout layout);
}
