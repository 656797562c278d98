/** How long dev mode takes from a save to the first tick with it, and what many reloads leave behind. */
@NullMarked
package dev.mecs.sample.bench.reload;

import org.jspecify.annotations.NullMarked;
