/** The arena in a libGDX window. */
@NullMarked
package dev.mecs.sample.arena.window;

import org.jspecify.annotations.NullMarked;
