/** What values spell, and the SQL that converts them without changing them. */
@NullMarked
package org.starwright.source.convert;

import org.jspecify.annotations.NullMarked;
