/** The core of the arena sample: enemies chase and keep apart, heroes shoot, and bullets hit. */
@NullMarked
package dev.mecs.sample.bench.suite.arena;

import org.jspecify.annotations.NullMarked;
