/** What runs and descriptions tell their callers. */
@NullMarked
package org.starwright.report;

import org.jspecify.annotations.NullMarked;
