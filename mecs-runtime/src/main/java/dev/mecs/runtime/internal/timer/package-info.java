/** The timers of the components that {@code setFor} has set, and their saved form. */
@NullMarked
package dev.mecs.runtime.internal.timer;

import org.jspecify.annotations.NullMarked;
