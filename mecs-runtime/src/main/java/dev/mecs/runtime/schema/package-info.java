/**
 * Lets tools read and write any game's values without its classes. Games do not need it. Only MECS implements the
 * interfaces here.
 */
@NullMarked
package dev.mecs.runtime.schema;

import org.jspecify.annotations.NullMarked;
