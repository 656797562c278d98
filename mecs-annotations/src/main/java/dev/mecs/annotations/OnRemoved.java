package dev.mecs.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a static method that runs once for each entity that lost a component, or was destroyed, since the previous
 * observer pass began. A parameter of that type gets the last value. A destroyed entity has no other components, so the
 * method has no filter and reads those as {@link Maybe}. A method that takes a writer for another of the entity's
 * components runs only for entities that are still alive and have that component. In a view, it may take a
 * {@code RemovalCause}.
 *
 * @see OnAdded
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.METHOD)
public @interface OnRemoved {
    /** The component to observe. */
    Class<?> value();

    /** A UUID that stays the same when the method is renamed. By default the id comes from the canonical name. */
    String id() default "";
}
