/** The model as immutable records that know their place in the user's files. Names of objects are in lower case, and names of columns are normalized. */
@NullMarked
package org.starwright.model;

import org.jspecify.annotations.NullMarked;
