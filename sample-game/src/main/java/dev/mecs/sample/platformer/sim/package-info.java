/**
 * The simulation of a cave game for one to four players. Start at {@link dev.mecs.sample.platformer.sim.Platformer}.
 *
 * <p>Distances are in tiles and speeds in tiles per second. As in a level file, x grows to the right and y downward.
 */
@NullMarked
package dev.mecs.sample.platformer.sim;

import org.jspecify.annotations.NullMarked;
