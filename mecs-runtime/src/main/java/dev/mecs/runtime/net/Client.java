package dev.mecs.runtime.net;

import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.View;
import dev.mecs.runtime.internal.engine.Options;
import dev.mecs.runtime.internal.net.client.Session;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A seat in a server's room, with the {@link View} that it feeds. If the connection is lost it makes a new one, as the
 * same player, and the view goes on. {@link View#disconnected} says when that is over for good. Any thread may read the
 * figures.
 */
public final class Client implements AutoCloseable {
    private final Session session;
    private final View view;
    private final @Nullable Simulation simulation;

    Client(Session session, View view, @Nullable Simulation simulation) {
        this.session = session;
        this.view = view;
        this.simulation = simulation;
    }

    /**
     * Starts to configure a client of the server at {@code HOST:PORT}, {@code [IPv6]:PORT} or, for port 7777,
     * {@code HOST}.
     */
    public static ClientBuilder builder(String address) {
        return new ClientBuilder(ClientBuilder.parse(address));
    }

    /** Starts to configure a client of the server at that address. */
    public static ClientBuilder builder(InetSocketAddress address) {
        return new ClientBuilder(Options.given(address, "The address"));
    }

    /**
     * The view, to be used like a local one. Its {@code send} throws {@link IllegalArgumentException} for a message
     * that is no input, or has a float that is NaN or infinite. Closing it closes this client.
     */
    public View view() {
        return view;
    }

    /** In lockstep, this peer's own simulation, which the view's {@code update} ticks. Changing it is a desync. */
    public Optional<Simulation> simulation() {
        return Optional.ofNullable(simulation);
    }

    /** Whether it has a connection now. Without one it may still be trying to make another. */
    public boolean isConnected() {
        return session.isConnected();
    }

    /** The smoothed time to the server and back. It is zero until a connection has measured it. */
    public Duration roundTrip() {
        return Duration.ofNanos(session.roundTrip());
    }

    /** The share, from 0 to 1, of the server's last 256 datagrams that have not arrived. */
    public double loss() {
        return session.loss();
    }

    /** The bytes of UDP payload sent so far, with QUIC's own. */
    public long bytesSent() {
        return session.traffic().bytesSent.sum();
    }

    /** The bytes of UDP payload received so far, with QUIC's own. */
    public long bytesReceived() {
        return session.traffic().bytesReceived.sum();
    }

    /**
     * Gives the seat up at once, after the input that has been sent, and closes the view. Closing twice does nothing.
     */
    @Override
    public void close() {
        view.close();
    }
}
