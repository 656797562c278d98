package dev.mecs.runtime;

import java.util.List;

/**
 * A compiled game, as its generated registry's {@code get()} gives it. It is immutable, and any number of simulations
 * may share it. Only MECS implements this interface.
 *
 * <p>Wherever the API takes the name of a method, it takes the class and the method, as in {@code "Bounce.move"}. Put
 * the enclosing class or the package in front where that is ambiguous.
 */
public interface GameRegistry {
    /** The canonical name of the {@code @EcsGame} class. */
    String name();

    /** The fixed rate of the simulation. */
    int ticksPerSecond();

    /** The names of the system methods and steps, in the order in which one thread runs them. */
    List<String> systems();

    /**
     * The id of a component, message or query.
     *
     * @throws IllegalArgumentException if the game has no such type
     */
    UniqueID idOf(Class<?> type);

    /**
     * The id of a method.
     *
     * @throws IllegalArgumentException if the game has no such method
     */
    UniqueID idOf(String method);
}
