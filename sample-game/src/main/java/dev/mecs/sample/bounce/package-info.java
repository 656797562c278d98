/** The command that runs the bouncing sprites. */
@NullMarked
package dev.mecs.sample.bounce;

import org.jspecify.annotations.NullMarked;
