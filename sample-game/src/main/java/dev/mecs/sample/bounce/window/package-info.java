/** Bounce in a libGDX window. */
@NullMarked
package dev.mecs.sample.bounce.window;

import org.jspecify.annotations.NullMarked;
