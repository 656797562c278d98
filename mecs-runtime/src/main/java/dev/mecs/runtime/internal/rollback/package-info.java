/** Runs a second simulation ahead of a lockstep peer's confirmed one, and shows it to the view. */
@NullMarked
package dev.mecs.runtime.internal.rollback;

import org.jspecify.annotations.NullMarked;
