/** A small game of seven systems and six components. */
@NullMarked
package dev.mecs.sample.bench.suite.mixed;

import org.jspecify.annotations.NullMarked;
