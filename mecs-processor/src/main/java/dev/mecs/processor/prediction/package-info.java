/** Derives what a game's clients run ahead. */
@NullMarked
package dev.mecs.processor.prediction;

import org.jspecify.annotations.NullMarked;
