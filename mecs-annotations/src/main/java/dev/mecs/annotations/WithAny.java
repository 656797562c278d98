package dev.mecs.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Limits a system, a step, an observer or a {@link Query} to entities that have at least one of these components. On an
 * {@link Interpreter}, it tests the message's {@link Recipient}.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target({ElementType.METHOD, ElementType.TYPE})
public @interface WithAny {
    /** The component types. */
    Class<?>[] value();
}
