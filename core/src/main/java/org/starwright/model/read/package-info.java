/** Reads a project's files into a model. Each reader declares the keys that it reads. */
@NullMarked
package org.starwright.model.read;

import org.jspecify.annotations.NullMarked;
