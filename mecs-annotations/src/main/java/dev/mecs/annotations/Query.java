package dev.mecs.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks an interface that selects entities and gives access to their components, for an {@code EntityQuery} parameter.
 * Its methods take no arguments and return readers, writers, components by value or {@code Entity}, and take the
 * annotations of a system's parameters. The interface takes a system's filters.
 *
 * <p>Per-entity systems get no writers through a query.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.TYPE)
public @interface Query {
    /** A UUID that stays the same when the interface is renamed. By default the id comes from the canonical name. */
    String id() default "";
}
