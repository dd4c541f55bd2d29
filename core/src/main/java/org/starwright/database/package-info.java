/** Talks to other databases over JDBC. What only one of them understands is in its {@link org.starwright.database.Connector}. */
@NullMarked
package org.starwright.database;

import org.jspecify.annotations.NullMarked;
