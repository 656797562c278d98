package dev.mecs.runtime.net;

import dev.mecs.runtime.Migration;
import dev.mecs.runtime.Prediction;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.View;
import dev.mecs.runtime.internal.service.Engines;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;

/**
 * A seat in a server's room, with the {@link View} that it feeds. If the connection is lost it makes a new one, as the
 * same player, and the view goes on. {@link View#disconnected} says when that is over for good. Any thread may read the
 * figures.
 */
public abstract class Client implements AutoCloseable {
    /** Only MECS extends this class. */
    protected Client() {}

    /**
     * Starts to configure a client of the server at {@code HOST:PORT}, {@code [IPv6]:PORT} or, for port 7777,
     * {@code HOST}. Each address of the host is tried, and its name is looked up again whenever the client reconnects.
     */
    public static Builder builder(String address) {
        return Engines.client(Client.Engine.class).builder(address);
    }

    /**
     * Starts to configure a client of the server at that address. Only one that is
     * {@linkplain InetSocketAddress#createUnresolved unresolved} is looked up, as {@link #builder(String)} does. The
     * wildcard address means this machine.
     */
    public static Builder builder(InetSocketAddress address) {
        return Engines.client(Client.Engine.class).builder(address);
    }

    /**
     * The view, to be used like a local one. Its {@code send} throws {@link IllegalArgumentException} for a message
     * that is no input, or has a float that is NaN or infinite. Closing it closes this client.
     */
    public abstract View view();

    /** In lockstep, this peer's own simulation, which the view's {@code update} ticks. Changing it is a desync. */
    public abstract Optional<Simulation> simulation();

    /** The figures of its prediction. Without {@link Builder#predict} they stay at zero. */
    public abstract Prediction prediction();

    /**
     * Reloads the view of a client that predicts or runs in lockstep, together with the game that it runs. It connects
     * to its seat again, and waits for that. Such a client needs this after each reload of the server's room.
     *
     * @throws RefusedException if the builders do not fit the room. The client then stays as it was
     * @throws IllegalStateException if the client runs no game. Use {@link View#reload} for that
     */
    public final void reload(View.Builder view, Simulation.Builder simulation) throws IOException {
        reload(view, simulation, Migration.none());
    }

    /** Like {@link #reload(View.Builder, Simulation.Builder)}, with a migration for the view's own types. */
    public abstract void reload(View.Builder view, Simulation.Builder simulation, Migration migration)
            throws IOException;

    /** Whether it has a connection now. Without one it may still be trying to make another. */
    public abstract boolean isConnected();

    /** The smoothed time to the server and back. It is zero until a connection has measured it. */
    public abstract Duration roundTrip();

    /** The share, from 0 to 1, of the server's last 256 datagrams that have not arrived. */
    public abstract double loss();

    /** The bytes of UDP payload sent so far, with QUIC's own. */
    public abstract long bytesSent();

    /** The bytes of UDP payload received so far, with QUIC's own. */
    public abstract long bytesReceived();

    /**
     * Gives the seat up at once, after the input that has been sent, and closes the view. Closing twice does nothing.
     */
    @Override
    public abstract void close();

    /** The options of a client. One builder can connect many. */
    public interface Builder {
        /** Asks for that room: 1 to 64 of a to z, 0 to 9, {@code -} and {@code _}. The default is {@code main}. */
        Builder room(String name);

        /** Gives the server's {@link Authenticator} a token or a password, of at most 16,384 characters. */
        Builder credentials(String text);

        /**
         * Accepts just the certificate with this {@link Server#fingerprint}, whoever signed it. Case and colons do not
         * matter. By default a certificate must be for the server's name, and signed by an authority that the JDK
         * trusts.
         */
        Builder pin(String fingerprint);

        /** Trusts the authorities in a PEM file instead of the JDK's. The server's name is still checked. */
        Builder trust(Path certificates);

        /**
         * Runs the game here too, for a server in {@link Server.Builder#lockstep}.
         *
         * @param simulation the game with its resources. The seed and the state come from the server
         * @param recordingFolder where this peer records itself, and leaves the recording if it desyncs
         */
        Builder lockstep(Simulation.Builder simulation, Path recordingFolder);

        /**
         * Runs the game's {@code @Predicted} methods ahead of the server, so that the player's input shows at once. A
         * client that only watches predicts nothing. Joining throws {@link IllegalArgumentException} if the game has no
         * such method.
         *
         * @param simulation the game, with the resources that those methods take. Only these and its memory limit are
         *     used
         */
        Builder predict(Simulation.Builder simulation);

        /** Sets how long a handshake may take, and how long the server may be silent. The default is 10 seconds. */
        Builder timeout(Duration time);

        /**
         * In {@link #lockstep}, shows the player's input at once. The view then gets a second simulation, which runs
         * ahead of the confirmed one and is run again whenever the server confirms a tick. It takes the place of the
         * {@link #jitterBuffer}. A client that only watches does not run ahead. Joining without lockstep throws
         * {@link IllegalStateException}.
         *
         * @param ticks how far ahead it may run, from 1 to 64. To hide a round trip takes its ticks and two more
         */
        Builder rollback(int ticks);

        /** Sets how long it tries to connect again after losing the connection. The default is 30 seconds. */
        Builder reconnectFor(Duration time);

        /**
         * Sets the longest that a tick is held back so that motion is even. Only as much is used as the path's jitter
         * and loss call for. The default is 250 ms. A bot wants zero.
         */
        Builder jitterBuffer(Duration time);

        /**
         * Makes this client's network worse, to show how the game plays on a bad one. It acts on the UDP packets, in
         * both directions, and adds to what the real network does.
         *
         * @param roundTrip the delay there and back, half of it each way, up to 10 seconds
         * @param jitter the most that a packet is delayed beyond that, at random, up to 10 seconds
         * @param loss the share of the packets that are dropped each way, from 0 to below 1, as in 0.02 for 2%
         */
        Builder simulateNetwork(Duration roundTrip, Duration jitter, double loss);

        /**
         * Connects as the lowest free player, and waits for the room's state. The view's start-up methods have then
         * run.
         *
         * @throws RefusedException with the server's reason, such as a type or a level that differs
         * @throws IOException if the server cannot be reached, its certificate is not accepted, or its state does not
         *     fit the heap
         */
        Client join(View.Builder view) throws IOException;

        /**
         * Like {@link #join}, with no player: the view sees only what everyone may, and cannot send. In a game with a
         * {@code @SightRadius}, it has no entity that needs to be near.
         */
        Client watch(View.Builder view) throws IOException;
    }

    /** Implements this package's static methods for clients. It is not for games, and changes between releases. */
    public interface Engine {
        /** Implements {@link Client#builder(String)}. */
        Builder builder(String address);

        /** Implements {@link Client#builder(InetSocketAddress)}. */
        Builder builder(InetSocketAddress address);
    }
}
