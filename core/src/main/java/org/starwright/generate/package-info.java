/** Writes down the SQL of a first run, for people to read and compare. */
@NullMarked
package org.starwright.generate;

import org.jspecify.annotations.NullMarked;
