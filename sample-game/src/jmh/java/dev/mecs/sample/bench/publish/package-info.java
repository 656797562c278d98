/** Publishing to several views. */
@NullMarked
package dev.mecs.sample.bench.publish;

import org.jspecify.annotations.NullMarked;
