/** Dimensions. A load adds to each member's observations, and the versions are worked out from those alone. */
@NullMarked
package org.starwright.dimension;

import org.jspecify.annotations.NullMarked;
