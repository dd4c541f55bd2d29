/** The generated rows of calendars and clocks. */
@NullMarked
package org.starwright.calendar;

import org.jspecify.annotations.NullMarked;
