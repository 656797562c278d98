/** Reads the compiler's elements, from source or from class files, into the model. */
@NullMarked
package dev.mecs.processor.parse;

import org.jspecify.annotations.NullMarked;
