/** Vertica, whose driver the user supplies. */
@NullMarked
package org.starwright.connectors.vertica;

import org.jspecify.annotations.NullMarked;
