/** The lock that lets one call at a time into a simulation, and the threads that share a tick's work. */
@NullMarked
package dev.mecs.runtime.internal.concurrent;

import org.jspecify.annotations.NullMarked;
