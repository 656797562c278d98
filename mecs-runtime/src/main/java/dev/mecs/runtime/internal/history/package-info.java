/** The last ticks of the components that have a history, and reading them as a player saw them. */
@NullMarked
package dev.mecs.runtime.internal.history;

import org.jspecify.annotations.NullMarked;
