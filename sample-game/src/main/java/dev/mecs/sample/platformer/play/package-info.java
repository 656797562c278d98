/** What the window and the terminal share: view modules for input, the camera and the player's status. */
@NullMarked
package dev.mecs.sample.platformer.play;

import org.jspecify.annotations.NullMarked;
