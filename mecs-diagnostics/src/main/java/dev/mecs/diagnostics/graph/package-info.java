/** A game's systems and the dependencies that their data gives them. */
@NullMarked
package dev.mecs.diagnostics.graph;

import org.jspecify.annotations.NullMarked;
