/** How a game plays over a bad network: real QUIC, through a relay on loopback. */
@NullMarked
package dev.mecs.sample.bench.net;

import org.jspecify.annotations.NullMarked;
