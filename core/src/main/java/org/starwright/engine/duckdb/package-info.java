/** The embedded engine. */
@NullMarked
package org.starwright.engine.duckdb;

import org.jspecify.annotations.NullMarked;
