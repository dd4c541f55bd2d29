/** Excel workbooks. */
@NullMarked
package org.starwright.source.workbook;

import org.jspecify.annotations.NullMarked;
