/** Which entities are in a player's sight, and how far that reaches when there are too few bytes for all. */
@NullMarked
package dev.mecs.runtime.internal.sight;

import org.jspecify.annotations.NullMarked;
