/** Puts the studio and the HTTP API together, and starts them. */
@NullMarked
package org.starwright.studio;

import org.jspecify.annotations.NullMarked;
