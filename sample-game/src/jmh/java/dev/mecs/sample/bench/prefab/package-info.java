/** What spawning a prefab costs, beside spawning its records. */
@NullMarked
package dev.mecs.sample.bench.prefab;

import org.jspecify.annotations.NullMarked;
