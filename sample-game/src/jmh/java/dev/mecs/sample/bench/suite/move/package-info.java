/** Position plus velocity times the time step: in one table, in many, and with most entities at rest. */
@NullMarked
package dev.mecs.sample.bench.suite.move;

import org.jspecify.annotations.NullMarked;
