/** The queues and timers, applying commands, what observers have yet to see, and the world that holds all these. */
@NullMarked
package dev.mecs.runtime.internal.command;

import org.jspecify.annotations.NullMarked;
