/** Turns a model into steps, ordered by the dependencies between columns. It reads no source and no stored row. */
@NullMarked
package org.starwright.plan;

import org.jspecify.annotations.NullMarked;
