package dev.mecs.runtime;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A compiled game, as its generated registry's {@code get()} gives it. It is immutable, and any number of simulations
 * may share it.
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
     * The prefabs of the files that were compiled with the game and use only its components, by canonical name, such as
     * {@code demo.Foes.GOBLIN}.
     */
    Map<String, Prefab> prefabs();

    /** Every method. Those of one kind are in the order in which one thread runs them. */
    List<Method> describeMethods();

    /**
     * The precisions, angles and sight of each component that has any, by its canonical name. They are in words, such
     * as "x in steps of 0.5".
     */
    Map<String, List<String>> describeReplication();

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

    /**
     * A method of a game, as tools see it.
     *
     * @param name as the API takes it
     * @param system for a system its own name, for a step that of its class, and otherwise empty
     * @param subject an interpreter's message or an observer's component, and otherwise null
     * @param reads the components and resources that it reads without {@code @Previous}, its queries' too
     * @param writes the components that it writes, and the resources that it builds
     * @param conditions its {@code @When} annotations and its filters in words, such as "when Match is PLAYING"
     * @param indexes its order, and what its queries are sorted or can be searched by, such as "Near by Position"
     */
    record Method(
            String name,
            Kind kind,
            String system,
            @Nullable Class<?> subject,
            List<Class<?>> reads,
            List<Class<?>> writes,
            List<String> conditions,
            List<String> indexes) {
        /** A method without conditions or indexes. */
        public Method(
                String name,
                Kind kind,
                String system,
                @Nullable Class<?> subject,
                List<Class<?>> reads,
                List<Class<?>> writes) {
            this(name, kind, system, subject, reads, writes, List.of(), List.of());
        }

        /** What makes a method run. */
        public enum Kind {
            STARTUP,
            INTERPRETER,
            OBSERVER,
            SYSTEM
        }
    }
}
