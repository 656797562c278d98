/** Entities of seven components that live for eight ticks. */
@NullMarked
package dev.mecs.sample.bench.suite.bullets;

import org.jspecify.annotations.NullMarked;
