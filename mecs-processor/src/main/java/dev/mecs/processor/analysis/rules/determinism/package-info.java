/**
 * The rules of determinism (MECS008), a class for each. {@code DeterminismCheck} runs them, and says how to add one.
 */
@NullMarked
package dev.mecs.processor.analysis.rules.determinism;

import org.jspecify.annotations.NullMarked;
