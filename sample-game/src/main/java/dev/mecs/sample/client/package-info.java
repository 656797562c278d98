/** What the clients of the games share, whether they draw in a window or in a terminal. */
@NullMarked
package dev.mecs.sample.client;

import org.jspecify.annotations.NullMarked;
