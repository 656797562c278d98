/** What a second thread gains on heavy work, and what it costs on light work. */
@NullMarked
package dev.mecs.sample.bench.threads;

import org.jspecify.annotations.NullMarked;
