/** A server: handshakes, and rooms that tick, fail and close. */
@NullMarked
package dev.mecs.runtime.internal.net.server;

import org.jspecify.annotations.NullMarked;
