/** What the load logic needs from a SQL engine. Everything that one engine alone understands stays behind it. */
@NullMarked
package org.starwright.engine;

import org.jspecify.annotations.NullMarked;
