/** Copies blocks of rows into heap arrays and back, so that the JIT can vectorise a system's loop. */
@NullMarked
package dev.mecs.runtime.internal.schedule.staging;

import org.jspecify.annotations.NullMarked;
