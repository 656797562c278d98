/**
 * The JMH benchmarks: a package for each kind of work, in which every engine does the same and is checked afterwards.
 */
@NullMarked
package dev.mecs.sample.bench;

import org.jspecify.annotations.NullMarked;
