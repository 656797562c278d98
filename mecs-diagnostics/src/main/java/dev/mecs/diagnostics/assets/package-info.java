/** The tables of an asset database, which the command line creates and the processor reads. */
@NullMarked
package dev.mecs.diagnostics.assets;

import org.jspecify.annotations.NullMarked;
