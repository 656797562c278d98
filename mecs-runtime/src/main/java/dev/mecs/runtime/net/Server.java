package dev.mecs.runtime.net;

import dev.mecs.runtime.Migration;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.internal.service.Engines;
import java.io.Closeable;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletionStage;
import java.util.function.Consumer;

/**
 * Runs many rooms on one UDP port. A room is opened when a client first asks for it, and ticks on a shared pool of
 * threads. One that fails or overruns harms no other. Any thread may use a server.
 *
 * <p>It keeps the process alive until it is closed, and closes itself when the process is told to stop.
 */
public abstract class Server implements Closeable {
    /** Only MECS extends this class. */
    protected Server() {}

    /** Starts to configure a server whose rooms all run that game. */
    public static Builder builder(Simulation.Builder game) {
        return Engines.server(Server.Engine.class).builder(game);
    }

    /** Starts to configure a server whose rooms differ, by seed or by level. */
    public static Builder builder(RoomFactory rooms) {
        return Engines.server(Server.Engine.class).builder(rooms);
    }

    /**
     * Where it listens, which a client on this machine can be given even if it is the wildcard address. With port 0 in
     * the builder, this has the one that was chosen.
     */
    public abstract InetSocketAddress address();

    /** The SHA-256 of its certificate in hexadecimal, for {@link Client.Builder#pin}. */
    public abstract String fingerprint();

    /**
     * Opens or resumes a room unless it is open, and keeps it open while it is empty, until this server closes.
     *
     * @param name 1 to 64 of a to z, 0 to 9, {@code -} and {@code _}
     * @throws IOException if its save cannot be read, or the factory or a limit refuses it
     * @throws IllegalStateException if that room is closing, and this is its own thread or inside its betweenTicks
     */
    public abstract Room open(String name) throws IOException;

    /** The rooms that are open now, by name. */
    public abstract List<Room> rooms();

    /** Its figures. */
    public abstract ServerStats stats();

    /** Completes when the server has closed, or exceptionally with what {@link #close} throws. */
    public abstract CompletionStage<Server> ended();

    /**
     * Saves and closes every room, tells the clients, and lets go of the port. It waits for as long as saves make
     * progress. A second call waits for the first.
     *
     * @throws IOException if a room could not be saved, or did not finish its tick within the timeout
     * @throws IllegalStateException on a room's own thread, or inside a room's betweenTicks
     */
    @Override
    public abstract void close() throws IOException;

    /** The options of a server. One builder can start many. */
    public interface Builder {
        /** Listens there. The default is port 7777 of loopback, which no other machine can reach. */
        Builder address(InetSocketAddress local);

        /** Changes just the port. With 0, the system chooses a free one. */
        Builder port(int port);

        /**
         * Uses a real certificate, which clients verify by name. Without one the server makes its own, whose
         * {@link Server#fingerprint} clients must pin.
         *
         * @param chain a PEM file with the server's certificate and its issuers, in any order. It must be in date, with
         *     an RSA, P-256, P-384, P-521 or Ed25519 key
         * @param key a PEM file with its unencrypted PKCS #8 key
         */
        Builder certificate(Path chain, Path key);

        /** Decides who may enter. By default everyone may, as a guest, and may open any room. */
        Builder authenticator(Authenticator check);

        /**
         * Adds a listener. Unless one takes {@linkplain ServerListener#warning warnings}, those go to the
         * {@link System.Logger} {@code dev.mecs}.
         */
        Builder listener(ServerListener listener);

        /**
         * Saves rooms in a folder as they run, and resumes them from it after a stop or a crash. The server's own
         * certificate is kept there too, so that clients can return after a restart.
         */
        Builder saveIn(Path folder);

        /** Like {@link #saveIn(Path)}, for saves whose types have changed since. */
        Builder saveIn(Path folder, Migration migration);

        /**
         * Sets how far back a crash may take a room. One that has changed is saved at least that often. The default is
         * 5 seconds.
         */
        Builder saveEvery(Duration time);

        /**
         * Sends inputs instead of deltas. Each client then runs the game too, as {@link Client.Builder#lockstep} sets
         * up.
         *
         * @param recordingFolder where each room records itself, and leaves the recording if a peer desyncs
         */
        Builder lockstep(Path recordingFolder);

        /**
         * Accepts that lockstep hides nothing. Without this, it refuses a game with OWNER or SERVER components, or one
         * that uses {@code VisibleTo} or has a {@code @SightRadius}.
         */
        Builder revealHiddenState();

        /**
         * Ticks rooms on that many threads, plus one for each that a slow room holds. The default is one for each core.
         */
        Builder threads(int count);

        /** Sends each client at most that many deltas a second, each for a whole number of ticks. The default is 60. */
        Builder updatesPerSecond(int count);

        /**
         * Sends each client at most that many bytes a second, 16,000 or more, with all headers. A path that carries
         * less has the same effect: the farthest entities go out of sight, and then updates get fewer. Messages go
         * first, and count too. By default only the path sets a limit.
         */
        Builder bytesPerSecond(int bytes);

        /** Refuses clients past that many. The default is 4,096. */
        Builder maxConnections(int count);

        /** Refuses clients past that many from one IP address. The default is 256. */
        Builder maxConnectionsPerAddress(int count);

        /**
         * Lets new clients wait while that many are being greeted, or a quarter as many from their address. The default
         * is 256.
         */
        Builder maxHandshakes(int count);

        /** Refuses to open rooms past that many. The default is 1,024. */
        Builder maxRooms(int count);

        /** Refuses rooms with new names once the folder holds that many saves. The default is 100,000. */
        Builder maxSavedRooms(int count);

        /**
         * Gives clients the player numbers from 1 to that, and refuses one when none is free. The server's own views
         * count too, unless they join with higher numbers. The default and most is 64.
         */
        Builder maxPlayersPerRoom(int count);

        /** Drops a client that sends more messages, after five seconds' worth at once. The default is 1,000. */
        Builder maxInputsPerSecond(int count);

        /**
         * Drops a client for which more bytes of messages, or of lockstep's ticks, are waiting. The default is 4 MiB.
         */
        Builder maxBacklog(int bytes);

        /** Sets how long a handshake may take, and how long a client may be silent. The default is 10 seconds. */
        Builder timeout(Duration time);

        /**
         * Sets how long a lost client may return as the same player, before the game is told that it left. The default
         * is 30 seconds.
         */
        Builder holdSeats(Duration time);

        /** Sets how long a room that a client opened goes on with nobody in it. The default is a minute. */
        Builder holdEmptyRooms(Duration time);

        /**
         * Starts to listen, and resumes the rooms that were open when a server last stopped. One that cannot be resumed
         * is a {@link ServerListener#warning}.
         *
         * @throws IOException if the port or the folder is taken, a file cannot be used, or Netty's QUIC is missing
         * @throws IllegalStateException if all rooms run one game, and its builder lacks a resource
         */
        Server start() throws IOException;
    }

    /** Implements this package's static methods for servers. It is not for games, and changes between releases. */
    public interface Engine {
        /** Implements {@link Server#builder(Simulation.Builder)}. */
        Builder builder(Simulation.Builder game);

        /** Implements {@link Server#builder(RoomFactory)}. */
        Builder builder(RoomFactory rooms);

        /** Implements {@link ServerListener#logging}. */
        ServerListener logging(Consumer<String> lines);
    }
}
