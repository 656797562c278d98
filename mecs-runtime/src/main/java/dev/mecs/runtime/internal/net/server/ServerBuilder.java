package dev.mecs.runtime.internal.net.server;

import dev.mecs.runtime.Migration;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.internal.codec.FrameWriter;
import dev.mecs.runtime.internal.engine.HostedSimulation;
import dev.mecs.runtime.internal.engine.Preconditions;
import dev.mecs.runtime.internal.net.protocol.OptionChecks;
import dev.mecs.runtime.internal.net.protocol.Pacer;
import dev.mecs.runtime.internal.net.protocol.ServerTransport;
import dev.mecs.runtime.internal.net.quic.QuicServerTransport;
import dev.mecs.runtime.internal.net.quic.SelfSigned;
import dev.mecs.runtime.internal.net.quic.ServerIdentity;
import dev.mecs.runtime.internal.net.server.save.SaveBudget;
import dev.mecs.runtime.internal.net.server.save.SaveFolder;
import dev.mecs.runtime.internal.net.server.seat.Limits;
import dev.mecs.runtime.net.Authenticator;
import dev.mecs.runtime.net.RoomFactory;
import dev.mecs.runtime.net.Server;
import dev.mecs.runtime.net.ServerListener;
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
public final class ServerBuilder implements Server.Builder {
    private final RoomFactory factory;
    private final Simulation.@Nullable Builder oneGame;
    private final Limits limits = new Limits();
    private final List<ServerListener> listeners = new ArrayList<>();
    private InetSocketAddress address =
            new InetSocketAddress(InetAddress.getLoopbackAddress(), OptionChecks.DEFAULT_PORT);
    private @Nullable Authenticator authenticator;
    private int threads = Runtime.getRuntime().availableProcessors();
    private @Nullable Path chainFile;
    private @Nullable Path keyFile;
    private @Nullable Path saveFolder;
    private Migration migration = Migration.none();
    private @Nullable Path recordings;
    private boolean revealsHidden;

    /** {@code oneGame} is the game of every room if they all run the same, or else null. */
    ServerBuilder(RoomFactory factory, Simulation.@Nullable Builder oneGame) {
        this.oneGame = oneGame;
        this.factory = factory;
    }

    @Override
    public ServerBuilder address(InetSocketAddress local) {
        if (Preconditions.checkNotNull(local, "The address").isUnresolved()) {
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
        chainFile = Preconditions.checkNotNull(chain, "The certificate's file");
        keyFile = Preconditions.checkNotNull(key, "The key's file");
        return this;
    }

    @Override
    public ServerBuilder authenticator(Authenticator check) {
        authenticator = Preconditions.checkNotNull(check, "The authenticator");
        return this;
    }

    @Override
    public ServerBuilder listener(ServerListener listener) {
        listeners.add(Preconditions.checkNotNull(listener, "The listener"));
        return this;
    }

    @Override
    public ServerBuilder saveIn(Path folder) {
        return saveIn(folder, Migration.none());
    }

    @Override
    public ServerBuilder saveIn(Path folder, Migration changes) {
        migration = Preconditions.checkNotNull(changes, "The migration");
        saveFolder = Preconditions.checkNotNull(folder, "The folder");
        return this;
    }

    @Override
    public ServerBuilder saveEvery(Duration time) {
        if (Preconditions.checkNotNull(time, "saveEvery").isZero()) {
            throw new IllegalArgumentException("saveEvery is zero. Give a time, or call room.save() when it matters.");
        }
        limits.saveEvery = OptionChecks.nanos(time, "saveEvery");
        return this;
    }

    @Override
    public ServerBuilder lockstep(Path recordingFolder) {
        recordings = Preconditions.checkNotNull(recordingFolder, "The folder");
        return this;
    }

    @Override
    public ServerBuilder revealHiddenState() {
        revealsHidden = true;
        return this;
    }

    @Override
    public ServerBuilder threads(int count) {
        threads = OptionChecks.positive(count, "threads");
        return this;
    }

    @Override
    public ServerBuilder updatesPerSecond(int count) {
        limits.updatesPerSecond = OptionChecks.positive(count, "updatesPerSecond");
        return this;
    }

    @Override
    public ServerBuilder bytesPerSecond(int bytes) {
        if (bytes < Pacer.MIN_BYTES_PER_SECOND) {
            throw new IllegalArgumentException("bytesPerSecond is " + bytes + ". Give " + Pacer.MIN_BYTES_PER_SECOND
                    + " or more, such as 50_000 for 50 KB/s.");
        }
        limits.bytesPerSecond = bytes;
        return this;
    }

    @Override
    public ServerBuilder maxConnections(int count) {
        limits.connections = OptionChecks.positive(count, "maxConnections");
        return this;
    }

    @Override
    public ServerBuilder maxConnectionsPerAddress(int count) {
        limits.connectionsPerAddress = OptionChecks.positive(count, "maxConnectionsPerAddress");
        return this;
    }

    @Override
    public ServerBuilder maxHandshakes(int count) {
        limits.handshakes = OptionChecks.positive(count, "maxHandshakes");
        return this;
    }

    @Override
    public ServerBuilder maxRooms(int count) {
        limits.rooms = OptionChecks.positive(count, "maxRooms");
        return this;
    }

    @Override
    public ServerBuilder maxSavedRooms(int count) {
        limits.savedRooms = OptionChecks.positive(count, "maxSavedRooms");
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
        limits.inputsPerSecond = OptionChecks.positive(count, "maxInputsPerSecond");
        return this;
    }

    @Override
    public ServerBuilder maxBacklog(int bytes) {
        limits.backlogBytes = OptionChecks.positive(bytes, "maxBacklog");
        return this;
    }

    @Override
    public ServerBuilder timeout(Duration time) {
        limits.timeout = OptionChecks.timeout(time);
        return this;
    }

    @Override
    public ServerBuilder holdSeats(Duration time) {
        limits.seatHold = OptionChecks.nanos(time, "holdSeats");
        return this;
    }

    @Override
    public ServerBuilder holdEmptyRooms(Duration time) {
        limits.emptyRoomHold = OptionChecks.nanos(time, "holdEmptyRooms");
        return this;
    }

    @Override
    public Server start() throws IOException {
        OptionChecks.requireNetty();
        return start(saves -> {
            ServerIdentity identity = chainFile != null && keyFile != null
                    ? ServerIdentity.read(chainFile, keyFile)
                    : saves != null ? ServerIdentity.keptIn(saves.certificate()) : SelfSigned.create();
            return new QuicServerTransport(address, identity, threads, limits.timeout);
        });
    }

    /** Makes a server's transport. It is called once the save folder is locked, since the certificate is kept there. */
    public interface TransportFactory {
        ServerTransport open(@Nullable SaveFolder saves) throws IOException;
    }

    public Server start(TransportFactory transports) throws IOException {
        SaveFolder saves = saveFolder == null ? null : SaveFolder.open(saveFolder, migration);
        ServerTransport transport = null;
        try {
            transport = transports.open(saves);
            ServerContext context = new ServerContext(
                    transport,
                    limits.copy(),
                    new ServerCounters(),
                    List.copyOf(listeners),
                    saves,
                    new SaveBudget(transport),
                    recordings,
                    revealsHidden,
                    authenticator != null);
            // A trial build finds a faulty game now, and not when the first client comes. Its start-up shows whether
            // the game hides entities.
            if (oneGame != null) {
                try (HostedSimulation trial = HostedSimulation.build(oneGame, recordings != null && !revealsHidden)) {
                    context.checkNothingIsExposed(trial, trial.typeRegistry().game());
                }
            }
            RunningServer server =
                    new RunningServer(context, factory, Objects.requireNonNullElse(authenticator, login -> ""));
            server.start();
            return server;
        } catch (IOException | RuntimeException | Error e) {
            if (transport != null) transport.close();
            if (saves != null) saves.close();
            throw e;
        }
    }
}
