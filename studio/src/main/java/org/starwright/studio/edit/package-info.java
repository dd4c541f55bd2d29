/** Changes a project's files: in place, inside the project, checked first, and never over another's change. */
@NullMarked
package org.starwright.studio.edit;

import org.jspecify.annotations.NullMarked;
