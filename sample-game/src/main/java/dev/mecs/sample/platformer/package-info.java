/** The command that has scripted players run through a cave. */
@NullMarked
package dev.mecs.sample.platformer;

import org.jspecify.annotations.NullMarked;
