/** Searches and orders of queries, each beside the plain work that it is compared with. */
@NullMarked
package dev.mecs.sample.bench.search;

import org.jspecify.annotations.NullMarked;
