package dev.mecs.transport;

import dev.mecs.runtime.internal.net.client.ClientBuilder;
import dev.mecs.runtime.internal.net.protocol.ClientTransport;
import dev.mecs.runtime.internal.net.protocol.ServerTransport;
import dev.mecs.runtime.internal.net.server.ServerBuilder;
import dev.mecs.runtime.net.Client;
import dev.mecs.runtime.net.Server;
import java.io.IOException;
import java.util.function.Supplier;

/** Lets tests put another transport in the place of QUIC. */
public final class Transports {
    private Transports() {}

    public static Server start(Server.Builder builder, ServerTransport transport) throws IOException {
        return ((ServerBuilder) builder).start(saves -> transport);
    }

    public static Client.Builder use(Client.Builder builder, Supplier<ClientTransport> transports) {
        return ((ClientBuilder) builder).transport(transports::get);
    }
}
