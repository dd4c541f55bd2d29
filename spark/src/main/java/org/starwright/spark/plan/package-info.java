/** Turns Starwright's SQL into Spark's plans, so that it means there what it means on DuckDB. */
@NullMarked
package org.starwright.spark.plan;

import org.jspecify.annotations.NullMarked;
