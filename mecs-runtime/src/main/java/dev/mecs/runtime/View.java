package dev.mecs.runtime;

import dev.mecs.runtime.internal.service.Engines;
import java.util.Optional;

/**
 * A copy of what one player may see of a simulation, with the systems that show it. It always holds one whole tick,
 * under the simulation's entity handles. Entities that the view makes itself have negative indices.
 *
 * <p>It is fed bytes, and shares nothing mutable with the simulation, so it may run on another thread and at any rate.
 * One thread at a time uses it, apart from {@link #send}.
 */
public interface View extends ViewInput, AutoCloseable {
    /** Starts to configure the view that a generated registry's {@code get()} gives. */
    static Builder builder(ViewRegistry registry) {
        return Engines.core(Simulation.Engine.class).builder(registry);
    }

    /**
     * Runs a frame on this thread: takes in the ticks that have arrived, each followed by the observers, the queued
     * commands and its messages, and then runs the view systems.
     *
     * @param frameSeconds the time since the last frame
     * @throws TickException if the view's code throws. The view is then disconnected, and can only be read
     */
    void update(double frameSeconds);

    /**
     * Goes on with another builder's code and resources, between two frames. The view keeps its player, its entities
     * and its own components. No {@code @Startup} method runs, and observers hear only of what differs. A reload that
     * is refused leaves the view with its old code.
     *
     * <p>The builder must fit the simulation as it is now, so reload that first. A client's view may have to connect to
     * its seat again, and waits for that.
     *
     * @throws MigrationException if data of the view's own components would be lost
     * @throws IllegalArgumentException if a fingerprint is not the simulation's
     * @throws IllegalStateException if a resource is missing, or the types are not the simulation's
     * @throws java.io.UncheckedIOException if a server refuses it, or does not answer
     */
    default void reload(Builder builder) {
        reload(builder, Migration.none());
    }

    /** Like {@link #reload(Builder)}, for a change of the view's own types that needs a migration. */
    void reload(Builder builder, Migration migration);

    /** Reads the entities between frames. */
    Entities entities();

    /** The tick that the view shows. */
    long tickNumber();

    /**
     * How many of the simulation's messages could not be delivered so far: no interpreter of their type was on and
     * could take their recipient, a restore came before the frame that would have heard them, or they were on their way
     * to a client in types that a reload has replaced.
     */
    long droppedMessages();

    /**
     * Why no more ticks will arrive, if that is so: the simulation closed, the connection ended, a queue overflowed.
     * After a reload of the simulation that this view does not fit, that lasts until {@link #reload}.
     */
    Optional<String> disconnected();

    /**
     * Leaves the simulation, removes every entity so that the {@code @OnRemoved} observers run, and frees the off-heap
     * memory. Closing twice does nothing.
     *
     * @throws TickException if an observer throws. Everything is freed first
     */
    @Override
    void close();

    /** The options of a view. One builder can build many. */
    interface Builder {
        /**
         * Gives the value of the view's {@code @Resource} parameters of this type. It may be changed freely.
         *
         * @throws IllegalArgumentException if it would replace another value that has a fingerprint
         */
        <T> Builder resource(Class<T> type, T value);

        /**
         * Like {@link #resource(Class, Object)}, with a name or a hash of its contents. Where a simulation or a server
         * has a fingerprint for that type, a view that has the resource needs the same one, or a local one the same
         * value.
         */
        <T> Builder resource(Class<T> type, T value, String fingerprint);

        /** Caps the off-heap memory that holds the components. The default is 4 GiB. */
        Builder memoryLimit(long bytes);

        /**
         * Joins as the lowest player that no other view has, and announces it with {@link PlayerJoined}. The number of
         * a player that has left is free once the game has had its ticks to deal with that. The view takes the present
         * state and runs its start-up methods. Any thread may call this, even while the simulation runs.
         *
         * @throws IllegalArgumentException if the simulation is of another game
         * @throws IllegalStateException if all 64 players are taken, a resource is missing, or the heap has no room
         */
        View join(Simulation simulation);

        /** Like {@link #join(Simulation)}, as that player, which no other view may have. */
        View join(Simulation simulation, int player);

        /** Like {@link #join(Simulation)}, with no player: it sees only what everyone may, and cannot send. */
        View watch(Simulation simulation);

        /**
         * Like {@link #watch}, for a replay's viewer or a referee: it sees every entity, and everyone's {@code OWNER}
         * components. It still has no {@code SERVER} component, and hears only the messages that go to everyone.
         */
        View watchAll(Simulation simulation);
    }
}
