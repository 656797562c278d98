/** Archetype tables of off-heap pages, the entity index and relations. */
@NullMarked
package dev.mecs.runtime.internal.storage;

import org.jspecify.annotations.NullMarked;
