/** What a format implements to be read: parts whose rows come from Java, and parts that the engine reads. */
@NullMarked
package org.starwright.source.part;

import org.jspecify.annotations.NullMarked;
