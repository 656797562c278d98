/** Position plus velocity times the time step: the loop that every ECS is measured on. */
@NullMarked
package dev.mecs.sample.bench.move;

import org.jspecify.annotations.NullMarked;
