/** What the rows share to drive Artemis-odb, Dominion and Fleks. */
@NullMarked
package dev.mecs.sample.bench.suite.peers;

import org.jspecify.annotations.NullMarked;
