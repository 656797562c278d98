/** The platformer's command, and the game as the shared commands see it. */
@NullMarked
package dev.mecs.sample.platformer;

import org.jspecify.annotations.NullMarked;
