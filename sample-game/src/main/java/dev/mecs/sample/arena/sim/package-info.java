/** The arena's rules. Lengths are in tiles, y points down, and times are in ticks. */
@NullMarked
package dev.mecs.sample.arena.sim;

import org.jspecify.annotations.NullMarked;
