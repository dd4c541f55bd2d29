/** The command line: one class for each command, listed in {@link org.starwright.cli.Commands}. */
@NullMarked
package org.starwright.cli;

import org.jspecify.annotations.NullMarked;
