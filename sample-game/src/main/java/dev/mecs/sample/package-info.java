/** The sample games' command line. Each game has a package, whose {@code sim} knows nothing of its clients. */
@NullMarked
package dev.mecs.sample;

import org.jspecify.annotations.NullMarked;
