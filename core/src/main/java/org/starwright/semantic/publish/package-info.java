/** Writes semantic models for other tools: Mondrian, Cube and Malloy. */
@NullMarked
package org.starwright.semantic.publish;

import org.jspecify.annotations.NullMarked;
