package dev.mecs.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks the root of a game. For {@code Bounce}, the processor generates {@code BounceRegistry}, whose {@code get()}
 * goes to {@code Simulation.builder}.
 *
 * <p>The game has every component, message and query that its methods name or that is declared in a module's package.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.TYPE)
public @interface EcsGame {
    /**
     * Further classes that hold the game's methods, from this build or a jar. The root is the first module. Where reads
     * and writes do not order two methods, the one in the earlier module goes first, and within a module the first by
     * name.
     */
    Class<?>[] modules() default {};

    /** Components, messages and queries from other packages that no signature names. */
    Class<?>[] include() default {};

    /** The fixed rate of the simulation, from 1 to 100,000. */
    int ticksPerSecond() default 60;
}
