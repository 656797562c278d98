/** A status effect that comes and goes. */
@NullMarked
package dev.mecs.sample.bench.suite.status;

import org.jspecify.annotations.NullMarked;
