/** Carries rows that Java has parsed to the engine, in temporary Parquet files. */
@NullMarked
package org.starwright.source.spool;

import org.jspecify.annotations.NullMarked;
