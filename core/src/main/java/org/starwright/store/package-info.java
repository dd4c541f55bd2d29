/** Keeps stored tables in the shape that the model asks for, and merges valid rows into tables and facts. */
@NullMarked
package org.starwright.store;

import org.jspecify.annotations.NullMarked;
