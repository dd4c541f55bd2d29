/** Keeps exported files up to date with the warehouse. */
@NullMarked
package org.starwright.export;

import org.jspecify.annotations.NullMarked;
