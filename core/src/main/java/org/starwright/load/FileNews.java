package org.starwright.load;

import org.starwright.source.SourceFile;
import org.starwright.state.LoadedFile;

/** Tells whether a run would find a file changed, without running. */
public final class FileNews {
    private FileNews() {}

    /** It reads the file only if that has been touched and still has its size. */
    public static boolean differs(SourceFile file, LoadedFile known) {
        return file.size() != known.size()
                || (FileScan.of(file, known.label(), known).changed()
                        && !Digests.of(file).equals(known.hash()));
    }
}
