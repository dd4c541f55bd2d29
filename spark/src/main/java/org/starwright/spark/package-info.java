/** The engine for Apache Spark. */
@NullMarked
package org.starwright.spark;

import org.jspecify.annotations.NullMarked;
