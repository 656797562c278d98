package dev.mecs.runtime.internal.net.server;

import dev.mecs.runtime.internal.engine.HostedSimulation;
import dev.mecs.runtime.internal.engine.ReloadListener;
import dev.mecs.runtime.internal.net.protocol.CloseReason;
import dev.mecs.runtime.internal.net.protocol.GameManifest;
import dev.mecs.runtime.internal.net.protocol.Hello;
import dev.mecs.runtime.internal.net.protocol.PrefabFingerprints;
import dev.mecs.runtime.internal.net.server.seat.LockstepRelay;
import dev.mecs.runtime.internal.net.server.seat.Seats;
import dev.mecs.runtime.net.RefusedException;
import dev.mecs.runtime.spi.GameDescriptor;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Keeps a room's manifest, and takes the room's seats and its relay through each reload of its simulation. */
final class RoomVersion implements ReloadListener {
    private final ServerContext context;
    private final HostedSimulation simulation;
    private final Seats seats;
    private final @Nullable LockstepRelay relay;
    private volatile GameManifest manifest;
    private volatile boolean wasReloaded;

    RoomVersion(ServerContext context, HostedSimulation simulation, Seats seats, @Nullable LockstepRelay relay) {
        this.context = context;
        this.simulation = simulation;
        this.seats = seats;
        this.relay = relay;
        manifest = describe(simulation, relay != null);
    }

    private static GameManifest describe(HostedSimulation simulation, boolean lockstep) {
        GameDescriptor game = simulation.typeRegistry().game();
        return GameManifest.of(
                game.name(),
                game.ticksPerSecond(),
                game.records(),
                lockstep
                        ? PrefabFingerprints.addTo(simulation.fingerprints(), simulation.typeRegistry())
                        : simulation.fingerprints());
    }

    /** How a client's game differs from the room's, if it does. Any thread may ask. */
    Optional<String> difference(Hello hello) {
        Optional<String> difference = manifest.difference(hello.manifest(), hello.lockstep());
        // A client that was away during the reload has missed its goodbye.
        return wasReloaded && hello.returning() ? difference.map(CloseReason.RELOADED::concat) : difference;
    }

    @Override
    public void prepare(GameDescriptor next) {
        try {
            context.checkNothingIsExposed(simulation, next);
        } catch (RefusedException exposed) {
            throw new IllegalStateException(exposed.getMessage(), exposed);
        }
        seats.releaseHeldInput();
    }

    @Override
    public void leaveOldWorld() {
        seats.leaveOldWorld();
        if (relay != null) relay.recorder().closeSegment();
    }

    @Override
    public void reloaded() {
        GameManifest old = manifest;
        wasReloaded = true;
        manifest = describe(simulation, relay != null);
        if (relay != null) relay.recorder().startSegment();
        seats.reloaded(
                fingerprints -> misfit(new GameManifest(old.game(), old.ticksPerSecond(), old.types(), fingerprints)),
                context.transport().now());
    }

    /** A peer runs the game itself, and no manifest shows a changed rule. So no peer may go on. */
    private Optional<String> misfit(GameManifest client) {
        Optional<String> difference = manifest.difference(client, relay != null);
        return (relay == null
                        ? difference
                        : difference.or(
                                () -> Optional.of("A peer in lockstep needs the same code. Call client.reload.")))
                .map(CloseReason.RELOADED::concat);
    }
}
