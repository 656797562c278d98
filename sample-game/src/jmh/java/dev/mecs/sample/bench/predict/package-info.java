/** What it costs a client to run ahead of the server. */
@NullMarked
package dev.mecs.sample.bench.predict;

import org.jspecify.annotations.NullMarked;
