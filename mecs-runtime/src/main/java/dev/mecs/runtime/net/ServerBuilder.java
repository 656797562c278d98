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
import dev.mecs.runtime.internal.net.server.SaveBudget;
import dev.mecs.runtime.internal.net.server.SaveFolder;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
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
    private @Nullable Authenticator authenticator;
    private int threads = Runtime.getRuntime().availableProcessors();
    private @Nullable Path chainFile;
    private @Nullable Path keyFile;
    private @Nullable Path saveFolder;
    private Migration migration = Migration.none();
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
    public ServerBuilder saveIn(Path folder, Migration changes) {
        migration = Options.given(changes, "The migration");
        saveFolder = Options.given(folder, "The folder");
        return this;
    }

    @Override
    public ServerBuilder saveEvery(Duration time) {
        if (Options.given(time, "saveEvery").isZero()) {
            throw new IllegalArgumentException("saveEvery is zero. Give a time, or call room.save() when it matters.");
        }
        limits.saveEvery = Bounds.nanos(time, "saveEvery");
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
    public ServerBuilder maxSavedRooms(int count) {
        limits.savedRooms = Bounds.positive(count, "maxSavedRooms");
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
        return start(saves -> {
            Identity identity = chainFile != null && keyFile != null
                    ? Identity.read(chainFile, keyFile)
                    : saves != null ? Identity.keptIn(saves.certificate()) : SelfSigned.create();
            return new QuicPort(address, identity, threads, limits.timeout);
        });
    }

    /** Makes a server's transport, once it has its folder to itself. */
    interface Transport {
        Port open(@Nullable SaveFolder saves) throws IOException;
    }

    Server start(Transport transport) throws IOException {
        SaveFolder saves = saveFolder == null ? null : SaveFolder.open(saveFolder, migration);
        Port port = null;
        try {
            port = transport.open(saves);
            House house = new House(
                    port,
                    limits.copy(),
                    new ServerStats(),
                    List.copyOf(listeners),
                    saves,
                    new SaveBudget(port),
                    recordings,
                    revealsHidden,
                    authenticator != null);
            // Otherwise only the first client would find the mistake. Start-up shows whether the game hides entities.
            if (oneGame != null) {
                try (Hosted trial = Hosted.build(oneGame, recordings != null && !revealsHidden)) {
                    house.checkNothingIsExposed(trial);
                }
            }
            Server server = new Server(house, factory, Objects.requireNonNullElse(authenticator, login -> ""));
            server.start();
            return server;
        } catch (IOException | RuntimeException | Error e) {
            if (port != null) port.close();
            if (saves != null) saves.close();
            throw e;
        }
    }
}
