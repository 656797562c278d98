package dev.mecs.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Makes a component's {@code Entity} field a link with a reverse index, which {@code Entities.referrers} reads.
 *
 * <p>The field has no setter: it changes only when the whole component is set through {@code Commands} or
 * {@code EntityLibrary}. A link to a dead entity is refused. {@code Entity.NONE} means no link.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.RECORD_COMPONENT)
public @interface Relation {
    /** What happens to the entity that has the link when the target is destroyed. */
    OnDestroy onDestroy() default OnDestroy.KEEP;
}
