/** The transport: QUIC, by Netty. No other package names Netty. */
@NullMarked
package dev.mecs.runtime.internal.net.quic;

import org.jspecify.annotations.NullMarked;
