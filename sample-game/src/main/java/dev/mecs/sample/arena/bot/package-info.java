/** A view that plays the arena. */
@NullMarked
package dev.mecs.sample.arena.bot;

import org.jspecify.annotations.NullMarked;
