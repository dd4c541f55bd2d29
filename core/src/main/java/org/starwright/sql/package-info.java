/** Names, literals and types: the one place where text becomes SQL. */
@NullMarked
package org.starwright.sql;

import org.jspecify.annotations.NullMarked;
