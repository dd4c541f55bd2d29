/** What runs on Spark's executors. It uses nothing of Starwright's core, which they need not have. */
@NullMarked
package org.starwright.spark.tasks;

import org.jspecify.annotations.NullMarked;
