/** One method that iterates a query. */
@NullMarked
package dev.mecs.sample.bench.suite.scan;

import org.jspecify.annotations.NullMarked;
