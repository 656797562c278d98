/** Entities that live for one tick. */
@NullMarked
package dev.mecs.sample.bench.suite.spawn;

import org.jspecify.annotations.NullMarked;
