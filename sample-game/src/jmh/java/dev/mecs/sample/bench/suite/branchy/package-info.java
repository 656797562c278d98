/** Branches that the processor cannot predict. */
@NullMarked
package dev.mecs.sample.bench.suite.branchy;

import org.jspecify.annotations.NullMarked;
