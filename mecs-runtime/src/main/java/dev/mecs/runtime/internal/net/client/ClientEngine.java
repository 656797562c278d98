package dev.mecs.runtime.internal.net.client;

import dev.mecs.runtime.internal.engine.Preconditions;
import dev.mecs.runtime.net.Client;
import java.net.InetSocketAddress;

/**
 * Implements the static methods of {@link Client}. They find it through {@code ServiceLoader}, so that the API does not
 * depend on this package.
 */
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
