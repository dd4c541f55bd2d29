package org.starwright.state;

import java.util.List;

/**
 * A file as it was when it was last loaded. A source that is no file has one entry, with an empty label.
 *
 * @param stamp what the file system said of it, which spares hashing it again; empty if that was too fresh to trust
 * @param batch its rank among the object's files, by first load and then by name
 * @param load the object's load that first read this content
 * @param rows how many rows it had that could be parsed
 * @param unparsed how many it had that could not
 * @param extracts the snapshot times that it holds
 */
public record LoadedFile(
        String label,
        long size,
        String stamp,
        String hash,
        long batch,
        long load,
        long rows,
        long unparsed,
        List<String> extracts) {
    public LoadedFile stamped(String newStamp) {
        return new LoadedFile(label, size, newStamp, hash, batch, load, rows, unparsed, extracts);
    }

    public LoadedFile holding(long newRows, long newUnparsed, List<String> newExtracts) {
        return new LoadedFile(label, size, stamp, hash, batch, load, newRows, newUnparsed, newExtracts);
    }

    /** The same with another rank; 0 for a file that was skipped. */
    public LoadedFile ranked(long newBatch) {
        return new LoadedFile(label, size, stamp, hash, newBatch, load, rows, unparsed, extracts);
    }
}
