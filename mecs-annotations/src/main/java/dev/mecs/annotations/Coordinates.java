package dev.mecs.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks the component that says where an entity is. A query that reads it can be searched with {@code within} and
 * {@code nearestOrNull}, by the value that it reads. A game has at most one.
 *
 * <p>The coordinates are the component's first two {@code float} fields, or its first three. There is no cell size or
 * bound to give. The mark changes no checksum and no save, and costs nothing until the first search.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.TYPE)
public @interface Coordinates {
    /** 2 or 3. */
    int dimensions() default 2;
}
