package dev.mecs.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a static method that runs once for each entity whose component differs from what it was when the previous
 * observer pass began. Adding the component does not count as a change. It may also observe a singleton.
 *
 * @see OnAdded
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.METHOD)
public @interface OnChanged {
    /** The component to observe. */
    Class<?> value();

    /** A UUID that stays the same when the method is renamed. By default the id comes from the canonical name. */
    String id() default "";
}
