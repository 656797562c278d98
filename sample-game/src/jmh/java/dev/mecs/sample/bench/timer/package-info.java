/** What timed components cost while they wait, and when they are renewed or expire. */
@NullMarked
package dev.mecs.sample.bench.timer;

import org.jspecify.annotations.NullMarked;
