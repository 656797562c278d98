/** A tick: which methods run, for which entities, in what order and on which threads. */
@NullMarked
package dev.mecs.runtime.internal.schedule;

import org.jspecify.annotations.NullMarked;
