/** What an inspector costs the game that it is attached to. */
@NullMarked
package dev.mecs.sample.bench.inspect;

import org.jspecify.annotations.NullMarked;
