/** Reads levels from text files. */
@NullMarked
package dev.mecs.sample.platformer.level;

import org.jspecify.annotations.NullMarked;
