package org.starwright.error;

import java.io.Serializable;

/** A line of a file, as the user would find it: the file is relative to the project. Line 0 is the whole file. */
public record Position(String file, long line) implements Serializable {
    @Override
    public String toString() {
        return line > 0 ? file + ":" + line : file;
    }
}
