package dev.mecs.runtime;

/** How a view's methods answer the simulation, as a parameter. */
public interface ViewInput {
    /** The view's player, from 1 to 64, or 0 if it only watches. */
    int player();

    /**
     * Submits a message as the view's player, under the rules of {@link Simulation#submit(int, Object)}. Once the view
     * is disconnected, it is dropped.
     *
     * @throws IllegalArgumentException if it is no message of the game. Online, where the server would close the
     *     connection, also if it is no input or has a float that is NaN or infinite
     * @throws IllegalStateException if the view only watches
     */
    void send(Object message);
}
