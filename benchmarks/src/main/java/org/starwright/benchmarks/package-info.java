/** Times Starwright's launcher beside baselines, and checks what it built. {@code Scenarios} says what is timed. */
@NullMarked
package org.starwright.benchmarks;

import org.jspecify.annotations.NullMarked;
