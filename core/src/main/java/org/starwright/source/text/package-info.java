/** Delimited text and JSON. */
@NullMarked
package org.starwright.source.text;

import org.jspecify.annotations.NullMarked;
