/** The platformer in a libGDX window. */
@NullMarked
package dev.mecs.sample.platformer.window;

import org.jspecify.annotations.NullMarked;
