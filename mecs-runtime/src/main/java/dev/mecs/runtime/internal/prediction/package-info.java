/** Runs a player's entities ahead of the server on its client, and gives the server its part in that. */
@NullMarked
package dev.mecs.runtime.internal.prediction;

import org.jspecify.annotations.NullMarked;
