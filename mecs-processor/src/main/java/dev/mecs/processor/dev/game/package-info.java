/** Dev mode inside the game's own process: it runs main, and reloads the simulations and views that main has built. */
@NullMarked
package dev.mecs.processor.dev.game;

import org.jspecify.annotations.NullMarked;
