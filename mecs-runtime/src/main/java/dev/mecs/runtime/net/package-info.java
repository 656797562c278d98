/**
 * Going online: a {@link dev.mecs.runtime.net.Server} whose rooms are simulations, and a
 * {@link dev.mecs.runtime.net.Client} that gives the same view as a local one. It needs Netty's QUIC on the class path.
 */
@NullMarked
package dev.mecs.runtime.net;

import org.jspecify.annotations.NullMarked;
