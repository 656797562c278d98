package dev.mecs.runtime.spi;

/** When a game method runs. */
public sealed interface Trigger {
    /** Once, when the simulation is built. */
    record AtStartup() implements Trigger {}

    /** For each message of a type. */
    record OnMessage(MessageFactory<?> message) implements Trigger {}

    /** For each net difference of one kind in a component. */
    record OnDifference(Difference difference, ComponentFactory<?> component) implements Trigger {}

    /**
     * In the systems phase.
     *
     * @param system the canonical name of the system: the method's own, or its class's if it is a step
     * @param listsRows whether its loop takes its rows from {@link Call#listed}, and so can leave some out
     */
    record EachTick(String system, boolean perEntity, boolean listsRows, int every, int offset) implements Trigger {}

    /** What an observer waits for. */
    enum Difference {
        ADDED,
        CHANGED,
        REMOVED
    }
}
