/** PostgreSQL, loaded by binary COPY. */
@NullMarked
package org.starwright.connectors.postgresql;

import org.jspecify.annotations.NullMarked;
