/** Sprites that bounce in a box. Start at {@link dev.mecs.sample.bounce.sim.Bounce}. */
@NullMarked
package dev.mecs.sample.bounce.sim;

import org.jspecify.annotations.NullMarked;
