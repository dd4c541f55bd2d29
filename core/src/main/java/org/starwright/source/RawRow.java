package org.starwright.source;

import java.util.Map;
import org.starwright.error.Position;

/**
 * A row as its source has it.
 *
 * @param part the index of its part among those staged
 * @param ordinal its place among the part's staged rows, from 1; 0 for a row that could not be parsed
 * @param position its file and physical line; for a source without lines, its row number
 * @param cells its values as text, by source column; nulls are left out
 * @param text the whole row, for people to read
 */
public record RawRow(int part, long ordinal, Position position, Map<String, String> cells, String text) {}
