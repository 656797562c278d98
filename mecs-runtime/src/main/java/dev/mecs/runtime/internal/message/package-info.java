/** The queues that frames wait in: input from outside, what game code emits, and delayed loopbacks. */
@NullMarked
package dev.mecs.runtime.internal.message;

import org.jspecify.annotations.NullMarked;
