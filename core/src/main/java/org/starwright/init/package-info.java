/** Writes a first model. Readers give SourceTables, Profiles measure them, a Schema holds their keys and references, Star decides the objects, and ModelText spells them. */
@NullMarked
package org.starwright.init;

import org.jspecify.annotations.NullMarked;
