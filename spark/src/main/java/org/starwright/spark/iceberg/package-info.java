/** The warehouse as Iceberg tables, and transactions over all of them. */
@NullMarked
package org.starwright.spark.iceberg;

import org.jspecify.annotations.NullMarked;
