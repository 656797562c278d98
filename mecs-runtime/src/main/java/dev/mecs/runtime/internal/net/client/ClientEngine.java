package dev.mecs.runtime.internal.net.client;

import dev.mecs.runtime.internal.engine.Preconditions;
import dev.mecs.runtime.net.Client;
import java.net.InetSocketAddress;

/** The service through which the public API reaches this package, so that the API depends on nothing in it. */
public final class ClientEngine implements Client.Engine {
    public ClientEngine() {}

    @Override
    public Client.Builder builder(String address) {
        return new ClientBuilder(ClientBuilder.parse(address));
    }

    @Override
    public Client.Builder builder(InetSocketAddress address) {
        return new ClientBuilder(Preconditions.checkNotNull(address, "The address"));
    }
}
