/** The comparison with other engines: its rows, and the one benchmark that times them all. */
@NullMarked
package dev.mecs.sample.bench.suite;

import org.jspecify.annotations.NullMarked;
