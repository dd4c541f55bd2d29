/** The studio's forms and text editor. Each task turns what a user picks into a change to the model. */
@NullMarked
package org.starwright.studio.task;

import org.jspecify.annotations.NullMarked;
