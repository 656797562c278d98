/** A system of more than 325 bytecodes, which is the most that HotSpot inlines. */
@NullMarked
package dev.mecs.sample.bench.suite.large;

import org.jspecify.annotations.NullMarked;
