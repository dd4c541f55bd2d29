/** Dictionaries and enumerations. */
@NullMarked
package org.starwright.reference;

import org.jspecify.annotations.NullMarked;
