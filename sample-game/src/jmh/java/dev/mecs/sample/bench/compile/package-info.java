/** What the annotation processor adds to a build. */
@NullMarked
package dev.mecs.sample.bench.compile;

import org.jspecify.annotations.NullMarked;
