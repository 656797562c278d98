package dev.mecs.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Sorts the entities that a {@link Query} or a per-entity {@link ViewSystem} visits, and the results of the query's
 * {@code within} and {@code where}. No row moves. Ties go by entity index, and so does a bare {@code @OrderBy}. Floats
 * are ordered as by {@code Float.compare}, and enums by ordinal.
 *
 * <p>It sorts by the value that the query or system reads, which may be {@link Previous} or {@link Interpolated}. If
 * that does not read the component, this counts as a plain read of it.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target({ElementType.METHOD, ElementType.TYPE})
public @interface OrderBy {
    /** The component to sort by. */
    Class<?> value() default void.class;

    /** Its field, or a path such as {@code "feet.y"}. A component with one field needs none. */
    String field() default "";

    /** Whether the highest value comes first. Ties still go by ascending index. */
    boolean descending() default false;
}
