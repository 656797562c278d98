package dev.mecs.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks the root of a view: one way to show or play a game. For {@code Screen}, the processor generates
 * {@code ScreenRegistry}, whose {@code get()} goes to {@code View.builder}.
 *
 * <p>Its modules hold {@link ViewSystem}s, and start-up methods, observers and interpreters of what the simulation
 * sent. They read the game's components, and write only those of {@link Scope#VIEW}.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.TYPE)
public @interface EcsView {
    /** The {@link EcsGame} class. */
    Class<?> game();

    /** Further classes that hold the view's methods. The root is the first module. */
    Class<?>[] modules() default {};

    /** View components, messages and queries from other packages that no signature names. */
    Class<?>[] include() default {};
}
