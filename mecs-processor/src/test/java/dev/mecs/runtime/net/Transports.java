package dev.mecs.runtime.net;

import dev.mecs.runtime.internal.net.Dialer;
import dev.mecs.runtime.internal.net.Port;
import java.io.IOException;
import java.util.function.Supplier;

/** Lets tests put another transport in the place of QUIC. */
public final class Transports {
    private Transports() {}

    public static Server start(ServerBuilder builder, Port port) throws IOException {
        return builder.start(port);
    }

    public static ClientBuilder use(ClientBuilder builder, Supplier<Dialer> dialers) {
        return builder.transport(dialers::get);
    }
}
