/** What a row of the suite consists of, whichever engine runs it. */
@NullMarked
package dev.mecs.sample.bench.suite.work;

import org.jspecify.annotations.NullMarked;
