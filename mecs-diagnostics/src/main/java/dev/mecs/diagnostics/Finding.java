package dev.mecs.diagnostics;

import java.net.URI;
import org.jspecify.annotations.Nullable;

/**
 * A {@link Diagnostic} that has been reported, with the file, line and column that the compiler gave it.
 *
 * @param file the source file or asset database, or null if the compiler does not tell
 * @param line from 1, or 0 if it is not known
 * @param column from 1, or 0 if it is not known
 */
public record Finding(Diagnostic diagnostic, @Nullable URI file, int line, int column) {}
