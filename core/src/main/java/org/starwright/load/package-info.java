/** Runs a plan: decides what has changed, and takes each object through its steps in one transaction. */
@NullMarked
package org.starwright.load;

import org.jspecify.annotations.NullMarked;
