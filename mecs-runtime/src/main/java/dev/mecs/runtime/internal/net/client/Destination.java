package dev.mecs.runtime.internal.net.client;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * All that a client joins with, apart from its code.
 *
 * @param address as people read it
 * @param recordings where a lockstep peer keeps its own, or null if the client gets deltas
 * @param rollbackTicks how far a peer runs ahead, or 0
 */
record Destination(
        String address,
        ClientBuilder.TransportFactory transport,
        JoinOptions options,
        @Nullable Path recordings,
        int rollbackTicks) {}
