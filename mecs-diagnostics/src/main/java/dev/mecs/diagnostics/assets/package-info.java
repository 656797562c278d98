/**
 * The tables of an asset database, which the command line creates and the processor reads.
 *
 * <p>This package is not API, and may change in any release.
 */
@NullMarked
package dev.mecs.diagnostics.assets;

import org.jspecify.annotations.NullMarked;
