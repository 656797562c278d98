package dev.mecs.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a static method of an {@link EcsView} that runs in every frame: for each matching entity, or once if it has no
 * per-entity parameter or filter. It is never skipped, and need not be deterministic.
 *
 * <p>It takes what an {@link EcsSystem} takes, with {@code Frame} in the place of {@code Tick}, and also
 * {@code ViewInput}. Its resources may change, and several view systems may write one view component.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.METHOD)
public @interface ViewSystem {
    /** Lower numbers run first. Equal ones go by the order of the modules, and then by name. */
    int order() default 0;

    /** A UUID that stays the same when the method is renamed. By default the id comes from the canonical name. */
    String id() default "";
}
