/** Much arithmetic on many fields. */
@NullMarked
package dev.mecs.sample.bench.suite.matrix;

import org.jspecify.annotations.NullMarked;
