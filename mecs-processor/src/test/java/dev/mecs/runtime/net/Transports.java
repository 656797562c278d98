package dev.mecs.runtime.net;

import dev.mecs.runtime.internal.net.Dialer;
import dev.mecs.runtime.internal.net.Port;
import java.io.IOException;
import java.util.function.Supplier;

/** Lets tests put another transport in the place of QUIC. */
public final class Transports {
    private Transports() {}

    public static Server start(Server.Builder builder, Port port) throws IOException {
        return ((ServerBuilder) builder).start(saves -> port);
    }

    public static Client.Builder use(Client.Builder builder, Supplier<Dialer> dialers) {
        return ((ClientBuilder) builder).transport(dialers::get);
    }
}
