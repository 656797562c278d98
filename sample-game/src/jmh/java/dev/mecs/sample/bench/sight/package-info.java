/** Publishing to views that each see a part of the world. */
@NullMarked
package dev.mecs.sample.bench.sight;

import org.jspecify.annotations.NullMarked;
