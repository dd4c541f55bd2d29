/** Facts: their links to dimensions, and how they follow when a dimension's history changes. */
@NullMarked
package org.starwright.fact;

import org.jspecify.annotations.NullMarked;
