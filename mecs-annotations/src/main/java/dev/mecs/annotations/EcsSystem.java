package dev.mecs.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a static method as a system. It runs for each entity that has its component parameters and passes its filters,
 * or once per tick if it has neither. On a class, it makes one system of the class's {@link Step} methods.
 *
 * <p>Only one system writes a component type, and the type's readers run after it. A system is skipped wherever running
 * it again could change nothing.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target({ElementType.METHOD, ElementType.TYPE})
public @interface EcsSystem {
    /** Runs the system only in ticks where {@code tick % every == offset}. */
    int every() default 1;

    /** Which of the {@link #every} ticks the system runs in, from 0 to {@code every - 1}. */
    int offset() default 0;

    /**
     * A UUID that stays the same when the method is renamed. A class of steps has no id of its own; each step has one.
     */
    String id() default "";
}
