package org.starwright.source.part;

/** A row that hands over its cells as UTF-8. */
public interface ByteCells {
    void copyCell(int column, Records.Bytes sink);
}
