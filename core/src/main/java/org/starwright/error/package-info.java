/** The one error type that users see, and what helps to word it. */
@NullMarked
package org.starwright.error;

import org.jspecify.annotations.NullMarked;
