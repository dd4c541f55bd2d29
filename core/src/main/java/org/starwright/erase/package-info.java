/** Takes a person's values out of the warehouse, and keeps them out. */
@NullMarked
package org.starwright.erase;

import org.jspecify.annotations.NullMarked;
