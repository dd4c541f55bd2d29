/** SQLite. */
@NullMarked
package org.starwright.connectors.sqlite;

import org.jspecify.annotations.NullMarked;
