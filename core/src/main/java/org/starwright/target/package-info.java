/** Keeps databases up to date with the warehouse. */
@NullMarked
package org.starwright.target;

import org.jspecify.annotations.NullMarked;
