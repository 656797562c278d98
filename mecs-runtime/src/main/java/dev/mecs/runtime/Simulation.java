package dev.mecs.runtime;

import dev.mecs.runtime.internal.service.Engines;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * One running game. The same seed and inputs give the same checksums on every JVM, machine and thread count.
 *
 * <p>One thread at a time drives a simulation. A concurrent or re-entrant call other than {@code submit} or
 * {@link #betweenTicks} throws {@link IllegalStateException}, as does any call after {@link #close}. In a server's room
 * a concurrent call waits for its turn instead.
 */
public interface Simulation extends AutoCloseable {
    /** Starts to configure a simulation of the game that a generated registry's {@code get()} gives. */
    static Builder builder(GameRegistry registry) {
        return Engines.core(Simulation.Engine.class).builder(registry);
    }

    /**
     * Queues a message from the host for the next tick. Any thread may call this.
     *
     * @throws IllegalArgumentException if it is no message of the game, or has a null or overlong field
     */
    void submit(Object message);

    /**
     * Queues a message from a player (1 to 64, or 0 for the host) for the next tick. Any thread may call this.
     *
     * <p>A player's message is dropped and counted unless its type is {@code @Message(input = true)} and the player is
     * the {@link Owner} of its {@code @Recipient}, if it has one that is not marked {@code anyOwner}.
     */
    void submit(int player, Object message);

    /**
     * Runs one tick: queued commands and loopbacks, then input, then observers, then systems.
     *
     * @throws TickException if game code throws
     */
    void tick();

    /** Runs that many ticks. */
    void advance(long ticks);

    /** The number of the last finished tick, or 0 before the first. */
    long tickNumber();

    /** A hash of the live entities' handles and values, and of the singletons. It reflects an edit at once. */
    long checksum();

    /** What the last finished tick did. Before the first, what start-up did. */
    TickReport report();

    /**
     * Measures what each method costs and what wakes each system, until the result is closed. The listener gets each
     * tick's report as the tick ends, on its thread, and must not call the simulation. Results are not affected, and
     * with no listener nothing is measured. Any thread may call this.
     */
    Profiling profile(Consumer<TickReport> listener);

    /** Reads the entities between ticks. */
    Entities entities();

    /** Changes the entities between ticks, for set-up, tests and tools. */
    EntityLibrary edit();

    /**
     * Runs an action on this thread, which may be any, at a moment when no tick is running. It has the simulation to
     * itself: the thread that drives it waits. Views see its edits at once. This is how a tool reaches a running game.
     *
     * @throws IllegalStateException if it is called from within a tick, or if two threads would each wait for a
     *     simulation that the other has
     */
    <T> T betweenTicks(Supplier<T> action);

    /** Like {@link #betweenTicks(Supplier)}, for an action with no result. */
    default void betweenTicks(Runnable action) {
        betweenTicks(() -> {
            action.run();
            return true;
        });
    }

    /** The game that this runs. */
    GameRegistry game();

    /** Copies all that decides the future. */
    Snapshot snapshot();

    /**
     * Goes to a snapshot's state, of this simulation or another, and continues exactly as the original did. Input that
     * is waiting is replaced by the snapshot's. This also revives a simulation after a {@link TickException}. A restore
     * that is refused changes nothing.
     *
     * @throws MigrationException if data would be lost, or a resource lacks the fingerprint that it was saved with
     * @throws IllegalStateException if it does not fit the memory limit, or converting it does not fit the heap
     */
    default void restore(Snapshot snapshot) {
        restore(snapshot, Migration.none());
    }

    /** Like {@link #restore(Snapshot)}, for a snapshot whose types have changed since. */
    void restore(Snapshot snapshot, Migration migration);

    /**
     * Goes on with another builder's code, resources and options, between two ticks. The state moves as a save's would,
     * with its seeds and the input that is waiting. No {@code @Startup} method runs, and every row wakes. A reload that
     * is refused changes nothing. Any thread may call this, and waits as for {@link #betweenTicks}.
     *
     * <p>Runners, rooms, mirrors and views stay, and see no reset. A view whose types or fingerprints no longer fit
     * waits for {@link View#reload}. A {@link Recording} ends. A query that was taken before must be taken again.
     *
     * @throws MigrationException if data would be lost, or a resource's fingerprint has changed
     * @throws IllegalArgumentException if the tick rate differs
     * @throws IllegalStateException if a resource is missing, the state does not fit the memory limit, a tick has
     *     failed, or the simulation is a replay's or a lockstep peer's
     */
    default void reload(Builder builder) {
        reload(builder, Migration.none());
    }

    /** Like {@link #reload(Builder)}, for a change that needs a migration. */
    void reload(Builder builder, Migration migration);

    /**
     * Starts to record into a file, which it replaces. There is a keyframe every ten seconds of game time, and 64 rows
     * of each table are traced.
     *
     * @throws IllegalStateException if the simulation is being recorded already
     */
    Recording record(Path file) throws IOException;

    /**
     * Like {@link #record(Path)}, trading the file's size against what it offers.
     *
     * @param keyframeTicks the ticks between two full states, which is the most that a seek must play
     * @param tracedRows for how many entities of each combination of components every change is kept, so that a
     *     {@link Desync} can show their values without replaying them. It is from 0 to 1,048,576
     */
    Recording record(Path file, int keyframeTicks, int tracedRows) throws IOException;

    /**
     * Ends any recording and frees the off-heap memory. Losing the last reference frees it too, but later. Closing
     * twice does nothing.
     *
     * @throws java.io.UncheckedIOException if its recording could not be written, and no call on the {@link Recording}
     *     has said so. Everything is freed first
     */
    @Override
    void close();

    /** One listener's claim on {@link #profile}. */
    interface Profiling extends AutoCloseable {
        /** Removes the listener, which may still hear of a tick that is running. Any thread may call this. */
        @Override
        void close();
    }

    /** The options of a simulation. One builder can build many. */
    interface Builder {
        /** Sets the seed of every {@link Rng} that is not {@code @Predictable}. The default is 0. */
        Builder seed(long seed);

        /**
         * Sets the seed of every {@code @Predictable Rng}. The default is 0. Players who predict are told it, so do not
         * make it from the {@link #seed}.
         */
        Builder predictableSeed(long seed);

        /**
         * Lets systems run on up to {@code count} threads (1 to 256): the caller's, and helpers from the common
         * {@link java.util.concurrent.ForkJoinPool}. Work too small to gain stays on the caller's. The default is 1.
         */
        Builder threads(int count);

        /**
         * Like {@link #threads(int)}, with helpers from {@code pool}, which many simulations may share. A tick never
         * waits for a helper that has not started, so a busy pool only makes it slower.
         */
        Builder threads(int count, Executor pool);

        /** Turns skipping off. The checksums stay the same. The default is false. */
        Builder executeAllSystems(boolean executeAll);

        /**
         * Checks the laws while running, on one thread and many times slower. Each system is run twice: once as usual,
         * and once with nothing skipped and with fresh scratch objects. A difference is a {@link TickException} that
         * names the method. The default is false.
         */
        Builder verify(boolean verify);

        /**
         * Gives the fixed value of the game's {@code @Resource} parameters of this type. It must never change.
         *
         * @throws IllegalArgumentException if it would replace another value that has a fingerprint
         */
        <T> Builder resource(Class<T> type, T value);

        /**
         * Like {@link #resource(Class, Object)}, with a name or a hash of its contents. Snapshots and recordings keep
         * it, and are refused by a simulation that has another or none, unless
         * {@link Migration#allowResourceChange(Class)} accepts that.
         */
        <T> Builder resource(Class<T> type, T value, String fingerprint);

        /**
         * Runs just these methods, for unit tests. Start-up methods, interpreters and observers too run only if named.
         * The name of an {@code @EcsSystem} class stands for all its steps. With a reader of a derived resource, name
         * its builder too.
         */
        Builder only(String... methods);

        /** Caps the off-heap memory that holds the components. The default is 4 GiB. */
        Builder memoryLimit(long bytes);

        /**
         * Builds the simulation and runs its {@code @Startup} methods.
         *
         * @throws IllegalStateException if a resource is missing, or the generated code is out of date
         * @throws TickException if a start-up method throws
         */
        Simulation build();
    }

    /** How this API finds its implementation. It is not for games, and may change in any release. */
    interface Engine {
        /** Implements {@link Simulation#builder}. */
        Builder builder(GameRegistry registry);

        /** Implements {@link View#builder}. */
        View.Builder builder(ViewRegistry registry);

        /** Tells a simulation's views the {@link Runner#speed()}. */
        void setSpeed(Simulation simulation, float speed);

        /** Whether this thread is inside a call of a simulation, or its {@link Simulation#betweenTicks}. */
        boolean isHeld(Simulation simulation);

        /** Whether a simulation in dev mode waits just before a tick that threw. */
        boolean isPausedByFailure(Simulation simulation);

        /** Refuses a call that only the room which runs this simulation may make. */
        void checkNotHosted(Simulation simulation, String call);

        /** Tells the room which runs this simulation that a runner's action threw. It gives false if there is none. */
        boolean reportToHost(Simulation simulation, Throwable failure);
    }
}
