package dev.mecs.runtime.internal.engine;

import dev.mecs.runtime.Migration;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.TickException;
import dev.mecs.runtime.internal.codec.GameVersion;
import dev.mecs.runtime.internal.command.World;
import dev.mecs.runtime.internal.recording.HistoryListener;
import dev.mecs.runtime.internal.recording.ReplayableSimulation;
import dev.mecs.runtime.internal.replication.PlayerSlots;
import dev.mecs.runtime.internal.replication.Publisher;
import dev.mecs.runtime.internal.schedule.stats.TickStatistics;
import dev.mecs.runtime.internal.storage.Store;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a server's room or a lockstep client needs of a simulation, beyond the public API. */
public interface HostedSimulation extends ReplayableSimulation {
    /** The room that runs a simulation, to which failures that do not end it are reported. */
    interface Host {
        /** An action of the room's runner has thrown. */
        void actionFailed(Throwable failure);

        /** A player's input threw, and the tick is being run again without it. */
        void inputFailed(int player, TickException failure);

        /** The heap is too full for a checkpoint, so an input that throws cannot be undone for now. */
        void checkpointFailed(IllegalStateException heapFull);
    }

    /** Builds a simulation. Unless it is {@code fresh} it skips its start-up, since it is about to be restored. */
    static HostedSimulation build(Simulation.Builder builder, boolean fresh) {
        return SimulationBuilder.of(builder).build(fresh);
    }

    /** Builds the simulation of a lockstep peer, which gets its state from the server. */
    static HostedSimulation buildPeer(Simulation.Builder builder) {
        HostedSimulation peer = build(builder, false);
        peer.refuseReloads("A lockstep peer's simulation cannot be reloaded alone. Call client.reload.");
        return peer;
    }

    /** What it runs. */
    GameVersion gameVersion();

    /** The fingerprints of its resources, by class name. */
    default Map<String, String> fingerprints() {
        return gameVersion().fingerprints();
    }

    /** Its fixed resources. */
    default Map<Class<?>, Object> resources() {
        return gameVersion().resources();
    }

    /** Feeds its views. It is for use inside {@link #betweenTicks}. */
    Publisher publisher();

    /** The player numbers that are in use, for use inside {@link #betweenTicks}. */
    PlayerSlots playerSlots();

    /**
     * Hands it to a room, or with null takes it back. In a room, a thread that finds it in use waits instead of being
     * refused, a player's input that throws is undone, and nobody else may close it.
     */
    void host(@Nullable Host room);

    /** Its entities, for reading inside {@link #betweenTicks}. */
    default Store store() {
        return world().store();
    }

    /** Its whole state, for reading inside {@link #betweenTicks}. */
    World world();

    /** What the last tick did, for reading inside {@link #betweenTicks}. */
    TickStatistics lastTick();

    /** A number that rises with every tick, edit, restore and input. It is for use inside {@link #betweenTicks}. */
    long version();

    /** Whether this thread is inside one of its calls, or its {@link #betweenTicks}. */
    boolean isHeld();

    /** Sets the room that takes part in each reload. */
    void listenToReloads(ReloadListener room);

    /** Throws what a reload with that builder would, and changes nothing. */
    void checkReload(SimulationBuilder builder, Migration migration);

    /** The options that it was last built or reloaded with. Callers do not change them. */
    SimulationBuilder builder();

    /** Whether, in dev mode, it waits just before a tick that threw. */
    boolean isPausedByFailure();

    /** Ends that wait. */
    void retryFailedTick();

    /** Has every reload refused with that reason, since its owner could not follow one. */
    void refuseReloads(String reason);

    /** Adds a listener, which is told of every later edit, tick and restore. */
    void addHistoryListener(HistoryListener listener);

    /**
     * Keeps the present state, without the waiting input, in place of the last checkpoint. A restore or a reload drops
     * it. A room keeps its own, so this is refused there.
     *
     * @throws IllegalStateException if the heap is too full. There is then no checkpoint
     */
    void keepCheckpoint();

    /**
     * Goes back to the checkpoint, which stays, also after a tick that failed. Views get the differences. To a
     * recording it is a restore, and costs a snapshot.
     */
    void goBack();
}
