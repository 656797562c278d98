package dev.mecs.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a static method that runs once for each entity that gained a component since the previous observer pass began.
 * Observers run after a tick's messages, by method and then by entity index, and may take and write whatever an
 * {@link Interpreter} may. Like a system, an observer runs only for the entities that have its component parameters and
 * pass its filters. If an earlier observer has meanwhile destroyed the entity or removed the observed component, the
 * call is dropped and counted.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.METHOD)
public @interface OnAdded {
    /** The component to observe. */
    Class<?> value();

    /** A UUID that stays the same when the method is renamed. By default the id comes from the canonical name. */
    String id() default "";
}
