/** The platformer in a terminal, through Lanterna. */
@NullMarked
package dev.mecs.sample.platformer.terminal;

import org.jspecify.annotations.NullMarked;
