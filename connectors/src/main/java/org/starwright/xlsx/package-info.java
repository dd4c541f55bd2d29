/** Exports to xlsx workbooks. */
@NullMarked
package org.starwright.xlsx;

import org.jspecify.annotations.NullMarked;
