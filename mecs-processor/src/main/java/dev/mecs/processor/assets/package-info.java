/** Reads an asset database, and turns its rows into the annotated classes that they stand for. */
@NullMarked
package dev.mecs.processor.assets;

import org.jspecify.annotations.NullMarked;
