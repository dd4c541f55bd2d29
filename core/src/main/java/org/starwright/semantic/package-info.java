/** Shared dimensions, models and the metastore. */
@NullMarked
package org.starwright.semantic;

import org.jspecify.annotations.NullMarked;
