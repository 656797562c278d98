/** Calls to the Agones sidecar. */
@NullMarked
package dev.mecs.runtime.internal.net.agones;

import org.jspecify.annotations.NullMarked;
