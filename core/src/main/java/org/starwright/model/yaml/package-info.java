/** YAML as a small immutable tree whose nodes know their file and line, and whose scalars keep their typed text. */
@NullMarked
package org.starwright.model.yaml;

import org.jspecify.annotations.NullMarked;
