/** The entities and their components: tables of off-heap pages, what changed in them, and checked access to them. */
@NullMarked
package dev.mecs.runtime.internal.store;

import org.jspecify.annotations.NullMarked;
