/** Reading one component of entities that are picked at random. */
@NullMarked
package dev.mecs.sample.bench.lookup;

import org.jspecify.annotations.NullMarked;
