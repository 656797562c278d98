/** Entities of seven components, set up in every engine for the rows that share them. */
@NullMarked
package dev.mecs.sample.bench.suite.unit;

import org.jspecify.annotations.NullMarked;
