/** One field of a wide component. */
@NullMarked
package dev.mecs.sample.bench.suite.wide;

import org.jspecify.annotations.NullMarked;
