/** Turns parts into one table of typed rows: scans them, settles types and spellings, and finds rows again. */
@NullMarked
package org.starwright.source.stage;

import org.jspecify.annotations.NullMarked;
