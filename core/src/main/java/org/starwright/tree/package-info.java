/** Levels, paths and closures of parent-child data. */
@NullMarked
package org.starwright.tree;

import org.jspecify.annotations.NullMarked;
