/** The commands of {@code mecs.jar}. */
@NullMarked
package dev.mecs.diagnostics.cli;

import org.jspecify.annotations.NullMarked;
