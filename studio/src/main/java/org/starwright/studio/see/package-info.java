/** The pages that show a project and its runs. */
@NullMarked
package org.starwright.studio.see;

import org.jspecify.annotations.NullMarked;
