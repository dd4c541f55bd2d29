/** The way of a row from typed to valid: computed columns, lookups, filters, rules and repeats. */
@NullMarked
package org.starwright.row;

import org.jspecify.annotations.NullMarked;
