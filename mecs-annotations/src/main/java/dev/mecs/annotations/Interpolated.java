package dev.mecs.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Makes a view's read of a replicated component blend the last two ticks, so that motion is smooth at any frame rate.
 * Its {@code float} and {@code double} fields are blended, an {@link Angle} the short way round. Other fields, and
 * arrays, have the last tick's value.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target({ElementType.PARAMETER, ElementType.METHOD})
public @interface Interpolated {
    /**
     * The distance in one tick, over all the blended fields, above which a change is a teleport. A teleport is shown at
     * once, without blending.
     */
    float snap() default Float.POSITIVE_INFINITY;
}
