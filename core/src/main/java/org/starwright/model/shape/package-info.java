/** Declarations of what a model may hold. The check of keys, the JSON Schema and the signatures all come from them. */
@NullMarked
package org.starwright.model.shape;

import org.jspecify.annotations.NullMarked;
