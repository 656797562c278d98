package dev.mecs.runtime;

/**
 * Queues changes and messages, as a parameter of a game method. What is queued is applied at the start of the next
 * tick, in order. A command whose entity is dead by then, or whose link is refused, is dropped and counted.
 *
 * <p>Values are checked and copied at the call: a type outside the game, a null or an overlong field throws
 * {@link IllegalArgumentException} and queues nothing.
 */
public interface Commands {
    /** Queues a new entity with these components. In every form of {@code spawn}, the first may be a {@link Prefab}. */
    void spawn(Object... components);

    /**
     * Queues a copy of a prefab, children included, which is made whole or not at all.
     *
     * @param overrides components for its root, each of which replaces any of its type
     */
    default void spawn(Prefab prefab, Object... overrides) {
        spawn(new Object[] {PrefabValue.resolve(prefab).with(overrides)});
    }

    /**
     * Like {@link #spawn(Object...)}, but with no array, which under JDK 17 would keep the JIT from removing the
     * records.
     */
    default void spawn(Object first) {
        spawn(new Object[] {first});
    }

    /** Like {@link #spawn(Object...)}, with no array. */
    default void spawn(Object first, Object second) {
        spawn(new Object[] {first, second});
    }

    /** Like {@link #spawn(Object...)}, with no array. */
    default void spawn(Object first, Object second, Object third) {
        spawn(new Object[] {first, second, third});
    }

    /** Like {@link #spawn(Object...)}, with no array. */
    default void spawn(Object first, Object second, Object third, Object fourth) {
        spawn(new Object[] {first, second, third, fourth});
    }

    /** Like {@link #spawn(Object...)}, with no array. */
    default void spawn(Object first, Object second, Object third, Object fourth, Object fifth) {
        spawn(new Object[] {first, second, third, fourth, fifth});
    }

    /** Like {@link #spawn(Object...)}, with no array. */
    default void spawn(Object first, Object second, Object third, Object fourth, Object fifth, Object sixth) {
        spawn(new Object[] {first, second, third, fourth, fifth, sixth});
    }

    /** Like {@link #spawn(Object...)}, with no array. */
    default void spawn(
            Object first, Object second, Object third, Object fourth, Object fifth, Object sixth, Object seventh) {
        spawn(new Object[] {first, second, third, fourth, fifth, sixth, seventh});
    }

    /** Like {@link #spawn(Object...)}, with no array. */
    default void spawn(
            Object first,
            Object second,
            Object third,
            Object fourth,
            Object fifth,
            Object sixth,
            Object seventh,
            Object eighth) {
        spawn(new Object[] {first, second, third, fourth, fifth, sixth, seventh, eighth});
    }

    /** Queues the end of an entity. */
    void destroy(Entity entity);

    /** Queues adding a component, or replacing it if the entity has one of that type. That stops its timer. */
    void set(Entity entity, Object component);

    /**
     * Like {@link #set}, but the component stays for just the next {@code ticks} systems phases, at least 1. Another
     * {@code setFor} starts the time again, and {@code set} makes the component permanent. A writer changes the value
     * and leaves the timer running.
     *
     * <p>A tick removes what has expired before it applies any command. So a component that is renewed in its last tick
     * stays, and observers hear of no removal. In a view, each frame is a tick.
     */
    void setFor(Entity entity, Object component, int ticks);

    /** Queues removing a component, if the entity has it. */
    void remove(Entity entity, Class<?> component);

    /** Queues a message for the simulation's own interpreters, in the next tick. */
    void loopback(Object message);

    /** Queues a message for the simulation's own interpreters, {@code delayTicks} (at least 1) ticks after this one. */
    void loopback(Object message, int delayTicks);

    /** Sends a message out of the simulation, to everyone, when this tick ends. See {@link TickReport#sent}. */
    void send(Object message);

    /** Sends a message out of the simulation, to one player (1 to 64), when this tick ends. */
    void send(int player, Object message);

    /**
     * Sends a message to each of these players, as {@link #send(int, Object)} does. A message for everyone whose
     * {@code @Recipient} is hidden reaches only those who see it.
     */
    void send(VisibleTo players, Object message);

    /**
     * Sends a message, when this tick ends, to each view that then has the entity. If the entity was destroyed in this
     * tick or the one before, it goes to each view that had it until then. So an explosion is heard by those who saw
     * the bomb, and by nobody else.
     *
     * @throws IllegalArgumentException if the entity is {@link Entity#NONE}
     */
    void sendAbout(Entity entity, Object message);
}
