package dev.mecs.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks the {@code Entity} field that a {@link Message} is addressed to. An interpreter's component parameters belong
 * to that entity. If it is dead or lacks one of them, the call is dropped and counted.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.RECORD_COMPONENT)
public @interface Recipient {
    /** Whether a player may address an entity that it does not own. */
    boolean anyOwner() default false;
}
