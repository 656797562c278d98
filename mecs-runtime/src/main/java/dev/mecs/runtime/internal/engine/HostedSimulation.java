package dev.mecs.runtime.internal.engine;

import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.TickException;
import dev.mecs.runtime.internal.recording.HistoryListener;
import dev.mecs.runtime.internal.recording.ReplayableSimulation;
import dev.mecs.runtime.internal.replication.PlayerSlots;
import dev.mecs.runtime.internal.replication.Publisher;
import dev.mecs.runtime.internal.storage.Store;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a server or a lockstep peer needs of a simulation, beyond the API. */
public interface HostedSimulation extends ReplayableSimulation {
    /** The server's room that runs a simulation. */
    interface Host {
        /** An action of the room's runner has thrown. */
        void actionFailed(Throwable failure);

        /** A player's input threw, and the tick is being run again without it. */
        void inputFailed(int player, TickException failure);

        /** The heap has no room for the state that such a tick would go back to. */
        void checkpointFailed(IllegalStateException heapFull);
    }

    /** Builds a simulation. Unless it is {@code fresh} it skips its start-up, since it is about to be restored. */
    static HostedSimulation build(Simulation.Builder builder, boolean fresh) {
        return Preconditions.checkInstance(Preconditions.checkNotNull(builder, "The builder"), SimulationBuilder.class)
                .build(fresh);
    }

    /** The fingerprints of its resources, by class name. */
    Map<String, String> fingerprints();

    /** Its fixed resources. */
    Map<Class<?>, Object> resources();

    /** The simulation's end of its views, for use inside {@link #betweenTicks}. */
    Publisher publisher();

    /** The player numbers that are in use, for use inside {@link #betweenTicks}. */
    PlayerSlots playerSlots();

    /**
     * Hands it to a room, or with null takes it back. In a room, a thread that finds it in use waits instead of being
     * refused, a player's input that throws is undone, and nobody else may close it.
     */
    void host(@Nullable Host room);

    /** Its entities, for reading inside {@link #betweenTicks}. */
    Store store();

    /** A number that rises with every tick, edit, restore and input. It is for use inside {@link #betweenTicks}. */
    long version();

    /** Whether this thread is inside one of its calls, or its {@link #betweenTicks}. */
    boolean isHeld();

    /** Has a history hear of everything from now on. */
    void addHistoryListener(HistoryListener listener);
}
