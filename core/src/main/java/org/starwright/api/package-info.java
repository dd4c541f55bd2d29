/** The public Java API. The command line stands on it and on nothing else that loads or reads a warehouse. */
@NullMarked
package org.starwright.api;

import org.jspecify.annotations.NullMarked;
