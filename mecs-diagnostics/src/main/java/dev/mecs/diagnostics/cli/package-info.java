/**
 * The commands of {@code mecs.jar}.
 *
 * <p>Its classes are not API, and may change in any release.
 */
@NullMarked
package dev.mecs.diagnostics.cli;

import org.jspecify.annotations.NullMarked;
