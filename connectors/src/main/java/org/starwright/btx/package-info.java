/** BTX, the binary table file of esProc, as a source and as an export. */
@NullMarked
package org.starwright.btx;

import org.jspecify.annotations.NullMarked;
