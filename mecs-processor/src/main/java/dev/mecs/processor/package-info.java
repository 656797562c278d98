/** The annotation processor: it runs the rounds, and hands models from parsing to checking to generating. */
@NullMarked
package dev.mecs.processor;

import org.jspecify.annotations.NullMarked;
