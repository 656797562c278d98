/**
 * A game's systems and the dependencies that their data gives them.
 *
 * <p>This package is not API, and may change in any release.
 */
@NullMarked
package dev.mecs.diagnostics.graph;

import org.jspecify.annotations.NullMarked;
