package dev.mecs.runtime.net;

import dev.mecs.runtime.Migration;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.internal.codec.FrameWriter;
import dev.mecs.runtime.internal.engine.Hosted;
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

/** Checks and collects a server's options. */
final class ServerBuilder implements Server.Builder {
    /** The UDP port that servers and clients use unless told otherwise. */
    static final int DEFAULT_PORT = 7777;

    private final RoomFactory factory;
    private final Simulation.@Nullable Builder oneGame;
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

    /** The one game is that of all rooms, if they have the same. */
    ServerBuilder(RoomFactory factory, Simulation.@Nullable Builder oneGame) {
        this.oneGame = oneGame;
        this.factory = factory;
    }

    @Override
    public ServerBuilder address(InetSocketAddress local) {
        if (Options.given(local, "The address").isUnresolved()) {
            throw new IllegalArgumentException("The host " + local.getHostString() + " is unknown.");
        }
        address = local;
        return this;
    }

    @Override
    public ServerBuilder port(int port) {
        return address(new InetSocketAddress(address.getAddress(), port));
    }

    @Override
    public ServerBuilder certificate(Path chain, Path key) {
        chainFile = Options.given(chain, "The certificate's file");
        keyFile = Options.given(key, "The key's file");
        return this;
    }

    @Override
    public ServerBuilder authenticator(Authenticator check) {
        authenticator = Options.given(check, "The authenticator");
        return this;
    }

    @Override
    public ServerBuilder listener(ServerListener listener) {
        listeners.add(Options.given(listener, "The listener"));
        return this;
    }

    @Override
    public ServerBuilder saveIn(Path folder) {
        return saveIn(folder, Migration.none());
    }

    @Override
    public ServerBuilder saveIn(Path folder, Migration migration) {
        saves = new Saves(Options.given(folder, "The folder"), Options.given(migration, "The migration"));
        return this;
    }

    @Override
    public ServerBuilder lockstep(Path recordingFolder) {
        recordings = Options.given(recordingFolder, "The folder");
        return this;
    }

    @Override
    public ServerBuilder revealHiddenState() {
        revealsHidden = true;
        return this;
    }

    @Override
    public ServerBuilder threads(int count) {
        threads = Bounds.positive(count, "threads");
        return this;
    }

    @Override
    public ServerBuilder updatesPerSecond(int count) {
        limits.updatesPerSecond = Bounds.positive(count, "updatesPerSecond");
        return this;
    }

    @Override
    public ServerBuilder maxConnections(int count) {
        limits.connections = Bounds.positive(count, "maxConnections");
        return this;
    }

    @Override
    public ServerBuilder maxConnectionsPerAddress(int count) {
        limits.connectionsPerAddress = Bounds.positive(count, "maxConnectionsPerAddress");
        return this;
    }

    @Override
    public ServerBuilder maxHandshakes(int count) {
        limits.handshakes = Bounds.positive(count, "maxHandshakes");
        return this;
    }

    @Override
    public ServerBuilder maxRooms(int count) {
        limits.rooms = Bounds.positive(count, "maxRooms");
        return this;
    }

    @Override
    public ServerBuilder maxPlayersPerRoom(int count) {
        FrameWriter.checkPlayer(count, 1);
        limits.playersPerRoom = count;
        return this;
    }

    @Override
    public ServerBuilder maxInputsPerSecond(int count) {
        limits.inputsPerSecond = Bounds.positive(count, "maxInputsPerSecond");
        return this;
    }

    @Override
    public ServerBuilder maxBacklog(int bytes) {
        limits.backlogBytes = Bounds.positive(bytes, "maxBacklog");
        return this;
    }

    @Override
    public ServerBuilder timeout(Duration time) {
        limits.timeout = Bounds.timeout(time);
        return this;
    }

    @Override
    public ServerBuilder holdSeats(Duration time) {
        limits.seatHold = Bounds.nanos(time, "holdSeats");
        return this;
    }

    @Override
    public ServerBuilder holdEmptyRooms(Duration time) {
        limits.emptyRoomHold = Bounds.nanos(time, "holdEmptyRooms");
        return this;
    }

    @Override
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
            // Otherwise the first client would find the mistake, and with no listener nobody else.
            if (oneGame != null) {
                try (Hosted trial = Hosted.build(oneGame, false)) {
                    house.checkNothingIsExposed(trial);
                }
            }
            server.start();
        } catch (IOException | RuntimeException e) {
            port.close();
            throw e;
        }
        return server;
    }
}
