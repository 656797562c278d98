package dev.mecs.runtime.internal.net.client;

import dev.mecs.runtime.internal.engine.Preconditions;
import dev.mecs.runtime.internal.service.Engines;
import dev.mecs.runtime.net.Client;
import java.net.InetSocketAddress;

/** Implements the static methods of {@link Client}. */
public final class ClientEngine implements Client.Engine {
    static {
        Engines.register(Client.Engine.class, new ClientEngine());
    }

    private ClientEngine() {}

    @Override
    public Client.Builder builder(String address) {
        return new ClientBuilder(ClientBuilder.parse(address));
    }

    @Override
    public Client.Builder builder(InetSocketAddress address) {
        return new ClientBuilder(Preconditions.checkNotNull(address, "The address"));
    }
}
