/** Reads a warehouse for looking at: outlines, lineage, pages of rows, profiles, members, pivots and dictionaries. */
@NullMarked
package org.starwright.explore;

import org.jspecify.annotations.NullMarked;
