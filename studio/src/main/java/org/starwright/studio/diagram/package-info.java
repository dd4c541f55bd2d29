/** Boxes and arrows, laid out by ELK and drawn as SVG whose boxes are plain links. */
@NullMarked
package org.starwright.studio.diagram;

import org.jspecify.annotations.NullMarked;
