/** Lets tools read and write any game's values without its classes. Games do not need it. */
@NullMarked
package dev.mecs.runtime.schema;

import org.jspecify.annotations.NullMarked;
