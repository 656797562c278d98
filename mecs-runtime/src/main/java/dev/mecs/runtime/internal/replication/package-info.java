/** What leaves a simulation: the deltas and the messages for each player. */
@NullMarked
package dev.mecs.runtime.internal.replication;

import org.jspecify.annotations.NullMarked;
