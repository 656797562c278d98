package dev.mecs.runtime.net;

import dev.mecs.runtime.Migration;
import dev.mecs.runtime.internal.codec.FrameWriter;
import dev.mecs.runtime.internal.engine.Options;
import dev.mecs.runtime.internal.net.Port;
import dev.mecs.runtime.internal.net.quic.Identity;
import dev.mecs.runtime.internal.net.quic.QuicPort;
import dev.mecs.runtime.internal.net.quic.SelfSigned;
import dev.mecs.runtime.internal.net.server.Limits;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The options of a {@link Server}. One builder can start many. */
public final class ServerBuilder {
    /** The UDP port that servers and clients use unless told otherwise. */
    static final int DEFAULT_PORT = 7777;

    private final RoomFactory factory;
    private final Limits limits = new Limits();
    private final List<ServerListener> listeners = new ArrayList<>();
    private InetSocketAddress address = new InetSocketAddress(InetAddress.getLoopbackAddress(), DEFAULT_PORT);
    private Authenticator authenticator = login -> "";
    private int threads = Runtime.getRuntime().availableProcessors();
    private @Nullable Path chainFile;
    private @Nullable Path keyFile;
    private @Nullable Saves saves;
    private @Nullable Path recordings;
    private boolean revealsHidden;

    ServerBuilder(RoomFactory factory) {
        this.factory = factory;
    }

    /** Listens there. The default is port 7777 of loopback, which no other machine can reach. */
    public ServerBuilder address(InetSocketAddress local) {
        if (Options.given(local, "The address").isUnresolved()) {
            throw new IllegalArgumentException("The host " + local.getHostString() + " is unknown.");
        }
        address = local;
        return this;
    }

    /** Changes just the port. With 0, the system chooses a free one. */
    public ServerBuilder port(int port) {
        return address(new InetSocketAddress(address.getAddress(), port));
    }

    /**
     * Uses a real certificate, which clients verify by name. Without one the server makes its own, whose
     * {@link Server#fingerprint} clients must pin.
     *
     * @param chain a PEM file with the server's certificate first
     * @param key a PEM file with its unencrypted PKCS #8 key
     */
    public ServerBuilder certificate(Path chain, Path key) {
        chainFile = Options.given(chain, "The certificate's file");
        keyFile = Options.given(key, "The key's file");
        return this;
    }

    /** Decides who may enter. By default everyone may, as a guest, and may open any room. */
    public ServerBuilder authenticator(Authenticator check) {
        authenticator = Options.given(check, "The authenticator");
        return this;
    }

    /** Adds a listener. Without one the server says nothing, not even that a room has failed. */
    public ServerBuilder listener(ServerListener listener) {
        listeners.add(Options.given(listener, "The listener"));
        return this;
    }

    /**
     * Saves rooms in a folder when the server stops or they fall empty, and resumes them from it. The server's own
     * certificate is kept there too, so that clients can return after a restart.
     */
    public ServerBuilder saveIn(Path folder) {
        return saveIn(folder, Migration.none());
    }

    /** Like {@link #saveIn(Path)}, for saves whose types have changed since. */
    public ServerBuilder saveIn(Path folder, Migration migration) {
        saves = new Saves(Options.given(folder, "The folder"), Options.given(migration, "The migration"));
        return this;
    }

    /**
     * Sends inputs instead of deltas. Each client then runs the game too, as {@link ClientBuilder#lockstep} sets up.
     *
     * @param recordingFolder where each room records itself, and leaves the recording if a peer desyncs
     */
    public ServerBuilder lockstep(Path recordingFolder) {
        recordings = Options.given(recordingFolder, "The folder");
        return this;
    }

    /** Accepts that lockstep hides nothing. Without this, it refuses a game with OWNER or SERVER components. */
    public ServerBuilder revealHiddenState() {
        revealsHidden = true;
        return this;
    }

    /** Ticks rooms on that many threads, plus one for each that a slow room holds. The default is one for each core. */
    public ServerBuilder threads(int count) {
        threads = Bounds.positive(count, "threads");
        return this;
    }

    /** Sends each client at most that many deltas a second, each for a whole number of ticks. The default is 60. */
    public ServerBuilder updatesPerSecond(int count) {
        limits.updatesPerSecond = Bounds.positive(count, "updatesPerSecond");
        return this;
    }

    /** Refuses clients past that many. The default is 4,096. */
    public ServerBuilder maxConnections(int count) {
        limits.connections = Bounds.positive(count, "maxConnections");
        return this;
    }

    /** Refuses clients past that many from one IP address. The default is 256. */
    public ServerBuilder maxConnectionsPerAddress(int count) {
        limits.connectionsPerAddress = Bounds.positive(count, "maxConnectionsPerAddress");
        return this;
    }

    /**
     * Lets new clients wait while that many are being greeted, or a quarter as many from their address. The default is
     * 256.
     */
    public ServerBuilder maxHandshakes(int count) {
        limits.handshakes = Bounds.positive(count, "maxHandshakes");
        return this;
    }

    /** Refuses to open rooms past that many. The default is 1,024. */
    public ServerBuilder maxRooms(int count) {
        limits.rooms = Bounds.positive(count, "maxRooms");
        return this;
    }

    /** Refuses players past that many in a room, where the server's own views count too. The default and most is 64. */
    public ServerBuilder maxPlayersPerRoom(int count) {
        FrameWriter.checkPlayer(count, 1);
        limits.playersPerRoom = count;
        return this;
    }

    /** Drops a client that sends more messages, after five seconds' worth at once. The default is 1,000. */
    public ServerBuilder maxInputsPerSecond(int count) {
        limits.inputsPerSecond = Bounds.positive(count, "maxInputsPerSecond");
        return this;
    }

    /** Drops a client for which more bytes of messages, or of lockstep's ticks, are waiting. The default is 4 MiB. */
    public ServerBuilder maxBacklog(int bytes) {
        limits.backlogBytes = Bounds.positive(bytes, "maxBacklog");
        return this;
    }

    /** Sets how long a handshake may take, and how long a client may be silent. The default is 10 seconds. */
    public ServerBuilder timeout(Duration time) {
        limits.timeout = Bounds.timeout(time);
        return this;
    }

    /**
     * Sets how long a lost client may return as the same player, before the game is told that it left. The default is
     * 30 seconds.
     */
    public ServerBuilder holdSeats(Duration time) {
        limits.seatHold = Bounds.nanos(time, "holdSeats");
        return this;
    }

    /** Sets how long a room that a client opened goes on with nobody in it. The default is a minute. */
    public ServerBuilder holdEmptyRooms(Duration time) {
        limits.emptyRoomHold = Bounds.nanos(time, "holdEmptyRooms");
        return this;
    }

    /**
     * Starts to listen, and resumes the rooms that were open when a server last stopped. One that cannot be resumed is
     * a {@link ServerListener#warning}.
     *
     * @throws IOException if the port is taken, a file cannot be used, or Netty's QUIC is missing
     */
    public Server start() throws IOException {
        Bounds.requireNetty();
        if (saves != null) {
            Files.createDirectories(saves.folder());
        }
        Identity identity = chainFile != null && keyFile != null
                ? Identity.read(chainFile, keyFile)
                : saves != null ? Identity.keptIn(saves.certificate()) : SelfSigned.create();
        return start(new QuicPort(address, identity, threads, limits.timeout));
    }

    /** Starts on any transport, which it takes over. */
    Server start(Port port) throws IOException {
        House house = new House(
                port, limits.copy(), new ServerStats(), List.copyOf(listeners), saves, recordings, revealsHidden);
        Server server = new Server(house, factory, authenticator);
        try {
            server.start();
        } catch (IOException | RuntimeException e) {
            port.close();
            throw e;
        }
        return server;
    }
}
