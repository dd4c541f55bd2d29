/** How results and messages are written. */
@NullMarked
package org.starwright.cli.output;

import org.jspecify.annotations.NullMarked;
