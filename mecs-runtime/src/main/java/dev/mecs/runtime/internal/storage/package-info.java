/** Archetype tables of off-heap pages, the entity index, relations, old values and the checksum. */
@NullMarked
package dev.mecs.runtime.internal.storage;

import org.jspecify.annotations.NullMarked;
