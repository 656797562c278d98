/**
 * The tables of an asset database, and the reading and upgrading of one. The command line and the processor share it.
 *
 * <p>This package is not API, and may change in any release.
 */
@NullMarked
package dev.mecs.diagnostics.assets;

import org.jspecify.annotations.NullMarked;
