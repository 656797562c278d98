/** Dirty rows, and the one cursor through which anything follows them. */
@NullMarked
package dev.mecs.runtime.internal.change;

import org.jspecify.annotations.NullMarked;
