/** Reads sources into typed rows without changing a value. */
@NullMarked
package org.starwright.source;

import org.jspecify.annotations.NullMarked;
