/** A small game, and programs that measure its memory and its start in a JVM of their own. */
@NullMarked
package dev.mecs.sample.bench.suite.small;

import org.jspecify.annotations.NullMarked;
