/** Reading other entities, picked at random. */
@NullMarked
package dev.mecs.sample.bench.suite.lookup;

import org.jspecify.annotations.NullMarked;
