package dev.mecs.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks the one integer, enum or {@code Entity} field by which a query that requires this component can be searched
 * with {@code where}. A component's only {@link Relation} field needs no mark.
 *
 * <p>The mark changes no checksum and no save, and there is no index until the first search.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.RECORD_COMPONENT)
public @interface Indexed {}
