/** Files that executors write in parts. */
@NullMarked
package org.starwright.spark.files;

import org.jspecify.annotations.NullMarked;
